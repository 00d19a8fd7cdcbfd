package dev.superbuild.plan;

import dev.superbuild.diagnostics.Position;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.manifest.Names;
import dev.superbuild.manifest.Text;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind of machine that the SDK is built for. */
public record Machine(String platform, String processor) {
    public static Machine host() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String platform = system.startsWith("windows") ? "windows" : system.startsWith("mac") ? "macos" : "linux";
        return new Machine(platform, Names.processor(System.getProperty("os.arch")));
    }

    /** What the user's properties say, and this machine for what they leave open. */
    public Machine unlessGiven(Optional<String> platform, Optional<String> processor, Problems problems) {
        return new Machine(
                platform.map(name -> Names.platform(new Text(name, Position.of("superbuild.platform")), problems))
                        .orElse(this.platform),
                processor.map(Names::processor).orElse(this.processor));
    }

    /** The classifier of an attached file, which names the machine so that platforms can share a version. */
    public String classifier(String stem) {
        return stem + "-" + classifier();
    }

    /** From CMake's or a compiler's names. Empty for a system that is no platform of an SDK, such as bare metal. */
    public static Optional<Machine> of(String system, String processor) {
        String lower = system.toLowerCase(Locale.ROOT);
        String platform = lower.startsWith("darwin") ? "macos" : lower.equals("mingw32") ? "windows" : lower;
        return Optional.of(new Machine(platform, Names.processor(processor)))
                .filter(machine -> Names.PLATFORMS.contains(platform));
    }

    String cmakeSystemName() {
        return switch (platform) {
            case "windows" -> "Windows";
            case "macos" -> "Darwin";
            default -> "Linux";
        };
    }

    /** As os-maven-plugin spells it, for example {@code linux-x86_64} or {@code osx-aarch_64}. */
    public String classifier() {
        String architecture = switch (processor) {
            case "aarch64" -> "aarch_64";
            case "x86" -> "x86_32";
            case "arm", "armv7", "armv7l" -> "arm_32";
            case "ppc64" -> "ppc_64";
            case "ppc64le" -> "ppcle_64";
            case "s390x" -> "s390_64";
            case "loongarch64" -> "loongarch_64";
            default -> processor;
        };
        return (platform.equals("macos") ? "osx" : platform) + "-" + architecture;
    }

    // Written out: the first generated one costs a run with no change 20 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Machine machine
                && machine.platform.equals(platform)
                && machine.processor.equals(processor);
    }

    @Override
    public int hashCode() {
        return 31 * platform.hashCode() + processor.hashCode();
    }
}
