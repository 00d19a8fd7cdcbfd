package dev.superbuild.impact;

import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.NinjaGraph;
import dev.superbuild.cmake.NinjaStatement;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.includes.Compilation;
import dev.superbuild.includes.IncludeScanner;
import dev.superbuild.includes.Reads;
import dev.superbuild.plan.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What each compile statement of a build folder reads.
 *
 * @param reads in the order of {@code statements}
 */
record CompileScan(List<NinjaStatement> statements, List<Reads> reads, Set<String> files) {

    /** A generated header must be there, and current, before its includes can be followed. So those are built first. */
    static CompileScan of(ConfiguredFolder folder, NinjaGraph graph, int threads) throws IOException {
        List<NinjaStatement> statements = graph.statements().stream()
                .filter(each -> each.is(Edge.Kind.COMPILE))
                .toList();
        List<Compilation> compilations = statements.stream()
                .map(new Compilations(graph, folder.path())::of)
                .toList();
        Set<String> notGenerated = graph.statements().stream()
                .filter(each -> each.is(Edge.Kind.CUSTOM))
                .flatMap(each -> each.outputs().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        Layout.Folders folders = folder.subproject().folders();
        Path state = folders.owner().createFolder(folders.state().resolve("includes"));
        while (true) {
            List<Reads> reads =
                    new IncludeScanner(state, threads, folder.launcher(), folder.environment()).scan(compilations);
            Set<String> files = Reads.allFiles(reads);
            List<String> wanted = notGenerated.stream()
                    .filter(path -> reads.stream().anyMatch(each -> each.touches(path)))
                    .toList();
            List<Long> before = stamps(wanted);
            folder.build("generate", wanted);
            if (before.equals(stamps(wanted))) {
                return new CompileScan(statements, reads, files);
            }
            wanted.forEach(notGenerated::remove);
        }
    }

    private static List<Long> stamps(List<String> paths) throws IOException {
        List<Long> stamps = new ArrayList<>();
        for (String path : paths) {
            stamps.add(FileStat.following(PathNames.path(path))
                    .map(FileStat::stamp)
                    .orElse(0L));
        }
        return stamps;
    }
}
