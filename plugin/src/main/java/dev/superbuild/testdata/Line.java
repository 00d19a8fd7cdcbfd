package dev.superbuild.testdata;

import static java.util.stream.Collectors.joining;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.plan.YamlFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A line of a suite's text, and where it came from. */
record Line(String file, int number, String text) {
    private static final int MAX_LINES = 1_000_000;
    private static final int MAX_INCLUDE_DEPTH = 64;

    Position at(int column) {
        return new Position(file, number, column);
    }

    SuperbuildException error(int column, String problem, String remedy) {
        return new SuperbuildException(at(column) + ": " + problem + "\n  " + remedy);
    }

    /** The text of {@code top} with each include line replaced. */
    static List<Line> splice(YamlFiles files, Path top) {
        Splicer splicer = new Splicer(files);
        splicer.add(top);
        return splicer.lines;
    }

    private static final class Splicer {
        private final YamlFiles files;
        private final List<Line> lines = new ArrayList<>();
        private final List<Path> open = new ArrayList<>();
        private long characters;
        private int read;

        Splicer(YamlFiles files) {
            this.files = files;
        }

        void add(Path path) {
            YamlFiles.File file = files.get(path);
            open.add(path);
            for (int i = 0; i < file.lines().size(); i++) {
                Line line = new Line(file.name(), i + 1, file.lines().get(i));
                characters += line.text.length();
                if (++read > MAX_LINES || characters > YamlFiles.MAX_BYTES) {
                    throw line.error(
                            1,
                            String.format(
                                    Locale.ROOT,
                                    "with its includes, the suite passes the limit of %,d lines or %d MiB here.",
                                    MAX_LINES,
                                    YamlFiles.MAX_BYTES >> 20),
                            "Include large files less often, or split the suite.");
                }
                Path included = file.includes().get(i);
                if (included == null) {
                    lines.add(line);
                } else {
                    checkNesting(included, line);
                    add(included);
                }
            }
            open.removeLast();
        }

        private void checkNesting(Path included, Line line) {
            if (open.contains(included)) {
                String circle = Stream.concat(open.stream().skip(open.indexOf(included)), Stream.of(included))
                        .map(path -> files.get(path).name())
                        .collect(joining(" -> "));
                throw line.error(1, "circular include: " + circle + ".", "Remove one of these includes.");
            }
            if (open.size() > MAX_INCLUDE_DEPTH) {
                throw line.error(
                        1, "includes nest deeper than the limit of " + MAX_INCLUDE_DEPTH + ".", "Flatten them.");
            }
        }
    }
}
