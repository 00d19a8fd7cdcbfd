package dev.superbuild.build.inputs;

import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what a real path is to one subproject. */
public final class Territory {
    /** They describe the machine or the moment, and not what is built. */
    private static final List<String> VOLATILE =
            List.of("/proc", "/sys", "/var/run/nscd", "/run/nscd", "/run/systemd", "/run/dbus", "/var/lib/sss");

    /** Likewise. The libraries that {@code ld.so.cache} leads to are inputs themselves. */
    private static final Set<String> OF_THE_MACHINE = Set.of(
            "/etc/ld.so.cache",
            "/etc/hosts",
            "/etc/hostname",
            "/etc/resolv.conf",
            "/etc/passwd",
            "/etc/group",
            "/etc/machine-id",
            "/tmp",
            "/var/tmp");

    /** The devices that every machine has, and that no result depends on. */
    private static final Pattern PLAIN_DEVICE =
            Pattern.compile("/dev/(null|zero|full|u?random|tty|ptmx|pts|log|shm|mqueue|fd|std\\w+)(/.*)?");

    /** Each JVM lists this folder, and keeps a file in it while it runs. */
    private static final String JVM_COUNTERS = "/tmp/hsperfdata_";

    private final String build;
    private final String output;
    private final String state;
    private final String copy;
    private final String source;
    private final List<String> home;
    private final List<String> dists;
    private final List<String> checkout;
    private final List<String> ignored;
    private final List<String> launcherCaches;
    private final Set<String> alwaysThere = new HashSet<>();
    private final HostFolders host;

    /** {@code dists} are those of its dependencies, and {@code source} is the real path of its source folder. */
    public Territory(
            PlannedSubproject subproject, Path source, Collection<Path> dists, Anchors anchors, Probes.Host machine) {
        Map<String, String> environment = machine.environment();
        build = PathNames.text(subproject.folders().build());
        output = PathNames.text(subproject.folders().owner().root());
        state = PathNames.text(subproject.folders().state());
        copy = PathNames.text(subproject.folders().sourceCopy());
        this.source = PathNames.text(source);
        this.dists = dists.stream().map(PathNames::text).toList();
        checkout = Stream.concat(anchors.folders(subproject).stream(), Stream.of(this.source))
                .toList();
        home = Stream.ofNullable(environment.get("HOME")).toList();
        ignored = machine.ignoredFolders().stream().map(PathNames::text).toList();
        launcherCaches = Stream.of("CCACHE_DIR", "CCACHE_TEMPDIR", "SCCACHE_DIR", "DISTCC_DIR")
                .flatMap(name -> Stream.ofNullable(environment.get(name)))
                .filter(folder -> folder.length() > 1)
                .toList();
        host = new HostFolders(anchors, environment, subproject);
        Stream.concat(Stream.of(build, this.source), this.dists.stream())
                .flatMap(PathNames::andParents)
                .forEach(alwaysThere::add);
        Stream.of("HOME", "TMPDIR", "SSH_AUTH_SOCK")
                .flatMap(name -> Stream.ofNullable(environment.get(name)))
                .flatMap(PathNames::andParents)
                .forEach(alwaysThere::add);
        alwaysThere.add("");
    }

    public boolean isInBuild(String path) {
        return PathNames.isWithin(path, build);
    }

    /** For a path {@link #isInBuild in the build folder}. */
    public String relative(String path) {
        return path.substring(Math.min(path.length(), build.length() + 1));
    }

    public String absolute(String relative) {
        return build + "/" + relative;
    }

    public boolean isInOutput(String path) {
        return PathNames.isWithin(path, output);
    }

    public boolean isInDependency(String path) {
        return HostFolders.isWithinAny(path, dists);
    }

    /** Whether it is among the files that the user keeps. */
    public boolean isInCheckout(String path) {
        return !isInOutput(path) && HostFolders.isWithinAny(path, checkout) && !HostFolders.isWithinAny(path, ignored);
    }

    /** Whether it may have been reached through HOME. */
    public boolean isAtHome(String path) {
        return HostFolders.isWithinAny(path, home) && !HostFolders.isWithinAny(path, checkout);
    }

    /** The path relative to the source folder, if the scan of that folder covers it. */
    public Optional<String> inSource(String path) {
        return PathNames.isWithin(path, source) && (PathNames.isWithin(source, output) || isInCheckout(path))
                ? Optional.of(path.substring(Math.min(path.length(), source.length() + 1)))
                : Optional.empty();
    }

    /** Whether the subproject's own sources and settings decide what is there. */
    public boolean isDerived(String path) {
        return isInBuild(path) || isInDependency(path) || PathNames.isWithin(path, copy);
    }

    /** The copy of a source stands for the original. */
    String checkoutAt(String top) {
        return top.equals(copy) ? source : top;
    }

    /** Whether it is the project's, and not the system's or a tool's. */
    boolean isOfTheProject(String path) {
        return !host.isFixed(path);
    }

    static boolean isDevice(String path) {
        return path.startsWith("/dev/") && !PLAIN_DEVICE.matcher(path).matches();
    }

    /** Whether nothing that happens there matters. */
    boolean isIgnored(String path) {
        if (isInBuild(path)) {
            return Bookkeeping.includes(relative(path));
        }
        return OF_THE_MACHINE.contains(path)
                || (PathNames.isWithin(path, "/dev") && !PathNames.isWithin(path, "/dev/shm"))
                || HostFolders.isWithinAny(path, VOLATILE)
                || path.startsWith(JVM_COUNTERS)
                || PathNames.isWithin(path, state)
                || HostFolders.isWithinAny(path, launcherCaches);
    }

    /** Whether asking for its existence tells nothing, as for the folders above the source. */
    boolean isAlwaysThere(String path) {
        return alwaysThere.contains(path);
    }
}
