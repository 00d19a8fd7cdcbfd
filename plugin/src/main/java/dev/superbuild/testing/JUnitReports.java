package dev.superbuild.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.Secrets;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.Glob;
import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** One JUnit XML file for each subproject, in a folder that Surefire may use too. */
public record JUnitReports(Path folder, Secrets secrets) {
    private static final String MARK = "superbuild.subproject";
    private static final int HEAD_BYTES = 1024;
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    /** Removes the results of earlier runs, but not those of Java tests. */
    public void removeOld(Collection<String> subprojects) throws IOException {
        for (String name : FileTrees.find(folder, new Glob("TEST-*.xml"), entry -> true)) {
            Path file = PathNames.resolve(folder, name);
            String head;
            try (InputStream in = Files.newInputStream(file)) {
                head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
            }
            if (head.contains("\"" + MARK + "\"")
                    || subprojects.stream().map(this::fileOf).anyMatch(file::equals)) {
                OwnedFolder.shared(folder).delete(file);
            }
        }
    }

    private Path fileOf(String subproject) {
        return folder.resolve("TEST-" + subproject + ".xml");
    }

    void write(String subproject, List<TestResult> results) throws IOException {
        OwnedFolder.shared(folder).write(fileOf(subproject), out -> {
            try {
                XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
                writeSuite(xml, subproject, results);
                xml.close();
            } catch (XMLStreamException e) {
                throw new IOException(fileOf(subproject) + ": " + e.getMessage(), e);
            }
        });
    }

    private void writeSuite(XMLStreamWriter xml, String subproject, List<TestResult> results)
            throws XMLStreamException {
        Function<TestResult.Outcome, Long> count = outcome ->
                results.stream().filter(result -> result.outcome() == outcome).count();
        xml.writeStartDocument("UTF-8", "1.0");
        start(
                xml,
                "testsuite",
                "name",
                subproject,
                "tests",
                results.size(),
                "failures",
                count.apply(TestResult.Outcome.FAILED),
                "errors",
                0,
                "skipped",
                count.apply(TestResult.Outcome.SKIPPED),
                "flakes",
                results.stream().filter(TestResult::flaky).count(),
                "time",
                seconds(results.stream().mapToDouble(TestResult::seconds).sum()));
        start(xml, "properties");
        start(xml, "property", "name", MARK, "value", subproject);
        xml.writeEndElement();
        xml.writeEndElement();
        for (TestResult result : results) {
            start(
                    xml,
                    "testcase",
                    "name",
                    secrets.hide(result.name()),
                    "classname",
                    subproject,
                    "time",
                    seconds(result.seconds()));
            if (result.outcome() != TestResult.Outcome.PASSED) {
                start(xml, result.failed() ? "failure" : "skipped", "message", secrets.hide(result.message()));
                // GitLab shows only this text, and neither the message nor the output.
                xml.writeCharacters(clean(secrets.hide(
                        result.failed()
                                ? result.explanation() + "\n  To run it again: " + result.rerun()
                                : result.message())));
                xml.writeEndElement();
            }
            for (TestResult failure : result.otherFailures()) {
                start(
                        xml,
                        result.failed() ? "rerunFailure" : "flakyFailure",
                        "message",
                        secrets.hide(failure.message()),
                        "type",
                        "failure");
                text(xml, "stackTrace", secrets.hide(failure.explanation()));
                text(xml, "system-out", failure.output());
                xml.writeEndElement();
            }
            text(xml, "system-out", result.output());
            xml.writeEndElement();
        }
        xml.writeEndDocument();
    }

    private static void start(XMLStreamWriter xml, String element, Object... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute((String) attributes[i], clean(attributes[i + 1].toString()));
        }
    }

    private static void text(XMLStreamWriter xml, String element, String text) throws XMLStreamException {
        start(xml, element);
        xml.writeCharacters(clean(text));
        xml.writeEndElement();
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.3f", seconds);
    }

    private static String clean(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }
}
