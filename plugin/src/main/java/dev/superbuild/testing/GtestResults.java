package dev.superbuild.testing;

import dev.superbuild.files.LogLines;
import dev.superbuild.files.TextFiles;
import dev.superbuild.testing.TestResult.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads what a GoogleTest program reports: its XML file, or after a crash, its output. */
final class GtestResults {
    private static final int MOST_KEPT = 1 << 16;
    private static final Pattern PROGRESS = Pattern.compile("\\[ +(RUN|OK|FAILED|SKIPPED) +] ([^\\s,]+)");

    /** One test of the program. */
    record Entry(String name, Outcome outcome, double seconds, String message, String output) {}

    private GtestResults() {}

    /** Nothing if the program ended before the file was whole. */
    static Optional<List<Entry>> fromXml(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        List<Entry> entries = new ArrayList<>();
        try (BufferedReader text = TextFiles.open(file)) {
            XMLStreamReader xml = factory.createXMLStreamReader(text);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT
                        && xml.getLocalName().equals("testcase")) {
                    entries.add(entry(xml));
                }
            }
        } catch (XMLStreamException cutShort) {
            return Optional.empty();
        }
        return Optional.of(entries);
    }

    private static Entry entry(XMLStreamReader xml) throws XMLStreamException {
        String name = CtestResults.attribute(xml, "classname") + "." + CtestResults.attribute(xml, "name");
        String time = CtestResults.attribute(xml, "time");
        boolean skipped = CtestResults.attribute(xml, "status").equals("notrun")
                || CtestResults.attribute(xml, "result").equals("skipped");
        boolean failed = false;
        StringBuilder output = new StringBuilder();
        while (xml.next() != XMLStreamReader.END_ELEMENT || !xml.getLocalName().equals("testcase")) {
            if (xml.isStartElement() && Set.of("failure", "skipped").contains(xml.getLocalName())) {
                failed |= xml.getLocalName().equals("failure");
                output.append(xml.getElementText()).append('\n');
            }
        }
        return new Entry(
                name,
                failed ? Outcome.FAILED : skipped ? Outcome.SKIPPED : Outcome.PASSED,
                time.matches("\\d+\\.?\\d*") ? Double.parseDouble(time) : 0,
                failed ? "Failed" : skipped ? "skipped by the program" : "",
                output.toString());
    }

    /** A test that started and never ended has failed for the reason {@code why}. */
    static List<Entry> fromLog(Path log, String why) throws IOException {
        List<Entry> entries = new ArrayList<>();
        String running = "";
        StringBuilder output = new StringBuilder();
        try (LogLines reader = LogLines.of(log)) {
            for (String line = reader.next(); line != null; line = reader.next()) {
                Matcher progress = PROGRESS.matcher(line);
                if (!progress.find()) {
                    output.append(line).append('\n');
                    output.delete(0, output.length() > 2 * MOST_KEPT ? output.length() - MOST_KEPT : 0);
                } else if (progress.group(1).equals("RUN")) {
                    running = progress.group(2);
                    output.setLength(0);
                } else if (progress.group(2).equals(running)) {
                    Outcome outcome =
                            progress.group(1).equals("OK") ? Outcome.PASSED : Outcome.valueOf(progress.group(1));
                    entries.add(new Entry(running, outcome, 0, "", outcome == Outcome.PASSED ? "" : output.toString()));
                    running = "";
                }
            }
        }
        if (!running.isEmpty()) {
            entries.add(new Entry(running, Outcome.FAILED, 0, why, output.toString()));
        }
        return entries;
    }
}
