package dev.superbuild.build.steps;

import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Command;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Jobserver;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Steps;
import dev.superbuild.process.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a subproject's build tool inside the job budget, in the best way that the tool allows. */
record BuildTool(Toolbox tools, PlannedSubproject subproject, Configuration configuration, Steps steps) {

    Optional<BuildFiles> files() {
        return BuildFiles.of(subproject.folders().build(), configuration.generator(), configuration.buildType());
    }

    /** {@code what} is the arguments that name the targets. */
    void build(String step, List<String> what) throws IOException {
        // "cmake --build" takes longer to start than a small Ninja build takes to run.
        Stream<String> arguments = runsNinjaItself()
                ? Stream.concat(
                        Stream.of(configuration.buildTool()),
                        what.stream().filter(word -> !word.equals("--target") && !word.equals("--")))
                : Stream.concat(
                        Stream.of(tools.cmake().toString(), "--build", ".", "--config", configuration.buildType()),
                        what.stream());
        // A nested build's install step would otherwise skip a file that changed within the same second.
        steps.run(step, arguments.toList(), Map.of("CMAKE_INSTALL_ALWAYS", "1"), this::launch);
    }

    private boolean runsNinjaItself() {
        return configuration.generator().equals("Ninja")
                && configuration.buildTool().startsWith("/")
                && !steps.site().variables().containsKey("VERBOSE");
    }

    static List<String> withTargets(List<String> arguments, List<String> targets) {
        return targets.isEmpty()
                ? arguments
                : Stream.of(arguments, List.of("--target"), targets)
                        .flatMap(List::stream)
                        .toList();
    }

    private int launch(Command plain, Steps.Runner runner) throws IOException {
        JobBudget.Account budget = tools.budget();
        int most = tools.jobsOf(subproject);
        // A jobserver client takes whatever is free, so a lower cap rules that out.
        boolean capped = most < budget.poolSize();
        Optional<Jobserver> jobserver = budget.jobserver();
        int remote = capped ? 0 : budget.remoteJobs();
        Command command = remote > 0 ? jobserver.orElseThrow().withRemoteJobs(plain) : plain;
        Optional<BuildFiles> files = files();
        if (jobserver.isPresent() && files.isPresent()) {
            Version version = tools.children().versionOf(PathNames.path(configuration.buildTool()));
            if (files.get() instanceof NinjaFiles) {

                return !capped && version.isAtLeast(1, 13) && everyMakeTakesNamedPipes()
                        ? steps.holding(1).run(jobserver.get().byName(command), runner)
                        : runner.run(jobserver.get().byGate(parallel(command, most + remote), most));
            }
            if (!capped && version.isAtLeast(4, 2)) {
                return steps.holding(1)
                        .run(
                                version.isAtLeast(4, 4) && everyMakeTakesNamedPipes()
                                        ? jobserver.get().byName(command)
                                        : jobserver.get().byDescriptor(command),
                                runner);
            }
        }
        return steps.holding(most).run(parallel(command, most), runner);
    }

    /** Any command may start a make, as GCC does for LTO, and one before 4.4 dies if it is offered a named pipe. */
    private boolean everyMakeTakesNamedPipes() throws IOException {
        for (Path make : Stream.of("make", "gmake")
                .flatMap(name -> Programs.findAll(name, steps.site().variables()))
                .toList()) {
            if (!tools.children().versionOf(make.toRealPath()).isAtLeast(4, 4)) {
                return false;
            }
        }
        return true;
    }

    private Command parallel(Command command, int jobs) {
        List<String> arguments = new ArrayList<>(command.arguments());
        arguments.addAll(runsNinjaItself() ? 1 : arguments.indexOf("--config"), List.of("-j", Integer.toString(jobs)));
        return command.withArguments(arguments);
    }
}
