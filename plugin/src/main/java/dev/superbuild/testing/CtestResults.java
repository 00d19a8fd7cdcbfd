package dev.superbuild.testing;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.LogLines;
import dev.superbuild.files.TextFiles;
import dev.superbuild.testing.TestResult.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the file of {@code ctest --output-junit}, which calls a test that was never built "skipped". */
final class CtestResults {
    private static final Pattern VERDICT =
            Pattern.compile(" *\\d+/\\d+ Test +#\\d+: (.+?) \\.*\\*\\*\\*(.+?) +[\\d.]+ sec");

    private CtestResults() {}

    /** How each failed test ended, such as "Timeout". Older versions of ctest say so only in their output. */
    private static Map<String, String> verdicts(Path log) throws IOException {
        Map<String, String> verdicts = new HashMap<>();
        try (LogLines lines = LogLines.of(log)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                Matcher verdict = VERDICT.matcher(line);
                if (verdict.matches()) {
                    verdicts.put(verdict.group(1), verdict.group(2));
                }
            }
        }
        return verdicts;
    }

    static List<TestResult> read(Path file, Path log, Ctest ctest) throws IOException {
        Map<String, String> verdicts = verdicts(log);
        List<TestResult> results = new ArrayList<>();
        try (BufferedReader text = TextFiles.open(file)) {
            XMLStreamReader xml = XMLInputFactory.newDefaultFactory().createXMLStreamReader(text);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT
                        && xml.getLocalName().equals("testcase")) {
                    results.add(testCase(xml, verdicts, ctest));
                }
            }
        } catch (XMLStreamException e) {
            throw new SuperbuildException("ctest's results in " + file + " are damaged.\n  Run the tests again.", e);
        }
        return results;
    }

    private static TestResult testCase(XMLStreamReader xml, Map<String, String> verdicts, Ctest ctest)
            throws XMLStreamException {
        String name = attribute(xml, "name");
        String status = attribute(xml, "status");
        double seconds = Double.parseDouble(attribute(xml, "time"));
        String message = "";
        String output = "";
        while (xml.next() != XMLStreamReader.END_ELEMENT || !xml.getLocalName().equals("testcase")) {
            switch (xml.isStartElement() ? xml.getLocalName() : "") {
                case "failure", "skipped" -> message = attribute(xml, "message");
                case "system-out" -> output = xml.getElementText();
                default -> {}
            }
        }
        Outcome outcome = switch (status) {
            case "run" -> Outcome.PASSED;
            case "disabled" -> Outcome.SKIPPED;
            default -> message.startsWith("SKIP_") ? Outcome.SKIPPED : Outcome.FAILED;
        };
        return ctest.result(
                name,
                outcome,
                seconds,
                status.equals("disabled")
                        ? status
                        : message.isEmpty() && outcome == Outcome.FAILED ? verdicts.getOrDefault(name, "") : message,
                output);
    }

    static String attribute(XMLStreamReader xml, String name) {
        return Objects.toString(xml.getAttributeValue(null, name), "");
    }
}
