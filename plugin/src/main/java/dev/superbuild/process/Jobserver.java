package dev.superbuild.process;

import dev.superbuild.files.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Connects a build tool to the job budget, in whichever way the tool allows. */
public record Jobserver(Path pipes, int jobs) {
    /** Shell code in this variable waits for one job. Where it is unset, as in a build by hand, it does nothing. */
    public static final String GATE = "SUPERBUILD_GATE";

    /** Ends the name of the variable that waits for many jobs, for a command that is a build of its own. */
    public static final String WIDE = "_WIDE";

    private static final String PID = "SUPERBUILD_PID";

    /** For Ninja 1.13 and make 4.4, which open the pipe by name. The caller holds the tool's first job. */
    public Command byName(Command command) {
        return command.withVariables(makeFlags("fifo:" + pipes.resolve("tokens")));
    }

    /** For make 4.2 and 4.3, which take open file descriptors. The caller holds the tool's first job. */
    public Command byDescriptor(Command command) {
        List<String> arguments = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\" 8<>\"$0\" 9<>\"$0\""));
        arguments.add(pipes.resolve("tokens").toString());
        arguments.addAll(command.arguments());
        return command.withArguments(arguments).withVariables(makeFlags("8,9"));
    }

    /** For a tool that knows no jobserver but whose commands evaluate {@link #GATE}. The caller holds no job. */
    public Command byGate(Command command, int widest) throws IOException {
        String gate = Resources.text(Jobserver.class, "gate.sh");
        return command.withVariables(Map.of(
                "SUPERBUILD_POOL",
                pipes.toString(),
                PID,
                Long.toString(ProcessHandle.current().pid()),
                GATE,
                "superbuild_count=1\n" + gate,
                GATE + WIDE,
                "superbuild_count=" + widest + "\n" + gate));
    }

    /** Shell code that runs its arguments: as a remote job in a command {@link #withRemoteJobs}, else as they are. */
    public static String remoteCompile() throws IOException {
        return Resources.text(Jobserver.class, "remote.sh");
    }

    public Command withRemoteJobs(Command command) {
        Map<String, String> variables = new HashMap<>(Map.of(
                "SUPERBUILD_REMOTE_POOL",
                pipes.toString(),
                PID,
                Long.toString(ProcessHandle.current().pid())));
        // When its servers are gone, distcc compiles here, as many at once as its own default allows.
        String hosts = command.environment().getOrDefault("DISTCC_HOSTS", "");
        if (!hosts.isBlank() && !hosts.contains("--localslots")) {
            variables.put("DISTCC_HOSTS", "--localslots=" + jobs + " " + hosts);
        }
        return command.withVariables(variables);
    }

    private Map<String, String> makeFlags(String address) {
        return Map.of("MAKEFLAGS", " -j" + jobs + " --jobserver-auth=" + address);
    }
}
