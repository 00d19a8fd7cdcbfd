package dev.superbuild.verify;

import dev.superbuild.diagnostics.Console;
import dev.superbuild.elf.ElfMachine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code architecture}: all binaries are for one machine. */
final class OneArchitecture {
    private static final String CHECK = "architecture";

    private OneArchitecture() {}

    static List<Finding> check(List<ScannedArchive> archives, StatedMachine stated, Console console) {
        List<Finding> findings = new ArrayList<>();
        Map<ElfMachine, List<SdkFile>> byMachine = new LinkedHashMap<>();
        archives.stream().flatMap(archive -> archive.files().stream()).forEach(file -> {
            Optional<Finding> misfit = stated.platform().flatMap(platform -> checkFormat(file, platform));
            misfit.ifPresentOrElse(
                    findings::add,
                    () -> machinesOf(file)
                            .forEach(machine -> byMachine
                                    .computeIfAbsent(machine, _ -> new ArrayList<>())
                                    .add(file)));
        });
        if (byMachine.isEmpty()) {
            return findings;
        }
        String usual = Collections.max(
                        byMachine.entrySet(),
                        Comparator.comparingInt(each -> each.getValue().size()))
                .getKey()
                .toString();
        Optional<String> processor = processor(stated, usual, console);
        String wanted = processor.orElse(usual);
        byMachine.forEach((machine, files) -> {
            if (!machine.toString().equals(wanted)) {
                files.forEach(
                        file -> findings.add(
                                new Finding(
                                        CHECK,
                                        file.path(),
                                        (machinesOf(file).size() > 1 ? "a part of it" : "it") + " is for " + machine
                                                + ", but "
                                                + (processor.isPresent() ? "the release is" : "most binaries are")
                                                + " for " + wanted + ".",
                                        "Build it with the same toolchain as the rest, or leave it out. In a cross build, set superbuild.processor.")));
            }
        });
        return findings;
    }

    /** An unknown name may be a rare processor's, or a toolchain file's word for a common one. */
    private static Optional<String> processor(StatedMachine stated, String usual, Console console) {
        Optional<String> name = stated.processor().map(given -> given.matches("armv[4-7]\\w*") ? "arm" : given);
        if (name.isEmpty()
                || ElfMachine.named(name.get()).isPresent()
                || (stated.processorGiven() && ElfMachine.named(usual).isPresent())) {
            return name;
        }
        console.warn("The processor \"" + name.get()
                + "\" is unknown, so binaries are only compared with each other. Most are for " + usual + ".");
        return Optional.empty();
    }

    private static Optional<Finding> checkFormat(SdkFile file, String platform) {
        Optional<BinaryFormat> format = file.content() instanceof Content.Opaque opaque
                ? Optional.of(opaque.format())
                : Optional.of(BinaryFormat.ELF).filter(_ -> !machinesOf(file).isEmpty());
        return format.filter(found -> !found.platform.equals(platform))
                .map(found -> new Finding(
                        CHECK,
                        file.path(),
                        "it holds " + found.title + " code, but the release is for " + platform + ".",
                        "Build it with a toolchain for " + platform
                                + ", or leave it out. superbuild.platform alone chooses no compiler."));
    }

    private static Set<ElfMachine> machinesOf(SdkFile file) {
        if (file.content() instanceof Content.Binary binary) {
            return Set.of(binary.machine());
        }
        return file.content() instanceof Content.Library library ? library.machines() : Set.of();
    }
}
