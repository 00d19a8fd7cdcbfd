package dev.superbuild.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.superbuild.Needs;
import dev.superbuild.files.Resources;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Renders a report in a headless browser. */
final class Chromium {
    private Chromium() {}

    /** {@code bare} has neither scripts nor styles, as under Jenkins's policy. */
    record Views(View wide, View dark, View narrow, View bare) {}

    /**
     * @param text what is visible at first
     * @param unfolded what is visible once everything is opened
     * @param overflow pixels by which the page is wider than the window
     */
    record View(
            String text,
            String unfolded,
            String background,
            int overflow,
            int loaded,
            int foreignElements,
            int deadLinks,
            Map<String, Box> boxes,
            Map<String, Box> labels,
            Map<String, Box> bars) {}

    record Box(double left, double top, double right, double bottom) {
        boolean overlaps(Box other) {
            return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
        }
    }

    static Views render(Path page, Path scratch) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "browser");
        Files.copy(page, folder.resolve("report.html"));
        Path viewer = Files.writeString(folder.resolve("viewer.html"), Resources.text(Chromium.class, "viewer.html"));
        List<String> command = new ArrayList<>(List.of(
                Needs.program("chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--allow-file-access-from-files",
                "--dump-dom",
                viewer.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Process browser = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("dom").toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
        if (!browser.waitFor(5, TimeUnit.MINUTES)) {
            browser.destroyForcibly();
        }
        String dom = Files.readString(folder.resolve("dom"));
        assertThat(dom).as(Files.readString(folder.resolve("log"))).contains("<body>VIEWS:");
        String json = dom.substring(dom.indexOf("VIEWS:") + "VIEWS:".length(), dom.indexOf(":VIEWS"));
        return new Gson().fromJson(URLDecoder.decode(json, UTF_8), Views.class);
    }
}
