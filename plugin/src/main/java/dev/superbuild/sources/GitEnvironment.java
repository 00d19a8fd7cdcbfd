package dev.superbuild.sources;

import dev.superbuild.git.GitHead;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The variables that keep git from asking questions and from finding the user's own checkout. Logins travel here too,
 * since a command line is logged and other users can read it.
 */
record GitEnvironment(Map<String, String> inherited, SourceAccess access) {

    /** For a command that may reach these servers. */
    Map<String, String> reaching(List<Address> servers) {
        Map<String, String> variables = new HashMap<>(inherited);
        variables.keySet().removeAll(GitHead.VARIABLES_OF_A_CHECKOUT);
        variables.putAll(Map.of(
                "GIT_TERMINAL_PROMPT", "0",
                "GCM_INTERACTIVE", "never",
                "SSH_ASKPASS", "false",
                "SSH_ASKPASS_REQUIRE", "force",
                "LANGUAGE", "en"));
        variables.putIfAbsent("GIT_HTTP_LOW_SPEED_LIMIT", "1");
        variables.putIfAbsent("GIT_HTTP_LOW_SPEED_TIME", "300");
        if (access.offline()) {
            variables.put("GIT_ALLOW_PROTOCOL", "file");
        }
        configure(variables, "core.autocrlf", "false");
        configure(variables, "core.eol", "lf");
        configure(variables, "core.hooksPath", "/dev/null");
        configure(variables, "maintenance.auto", "false");
        for (Address server : servers) {
            server.origin().ifPresent(origin -> {
                access.proxies().of(origin).ifPresent(proxy -> addProxy(variables, origin, proxy));
                server.login().ifPresent(login -> addLogin(variables, origin, login));
            });
        }
        return variables;
    }

    private static void addProxy(Map<String, String> variables, String origin, Proxies.Server proxy) {
        String login = proxy.login().map(known -> known.toUserInfo() + "@").orElse("");
        configure(variables, "http." + origin + ".proxy", "http://" + login + proxy.host() + ":" + proxy.port());
        variables.keySet().removeAll(Set.of("no_proxy", "NO_PROXY"));
    }

    private static void addLogin(Map<String, String> variables, String origin, Login login) {
        String name = "SUPERBUILD_LOGIN_" + variables.size();
        variables.put(name + "_USER", login.user());
        variables.put(name + "_PASSWORD", login.password());
        String section = "credential." + origin;
        if (login.password().isEmpty()) {
            configure(variables, section + ".username", login.user());
        } else {
            // Drops the user's helpers, which would store the password.
            configure(variables, section + ".helper", "");
        }
        configure(
                variables,
                section + ".helper",
                "!f() { printf 'username=%%s\\npassword=%%s\\n' \"$%1$s_USER\" \"$%1$s_PASSWORD\"; }; f"
                        .formatted(name));
    }

    private static void configure(Map<String, String> variables, String key, String value) {
        String count = variables.getOrDefault("GIT_CONFIG_COUNT", "");
        int index = count.matches("\\d{1,6}") ? Integer.parseInt(count) : 0;
        variables.put("GIT_CONFIG_KEY_" + index, key);
        variables.put("GIT_CONFIG_VALUE_" + index, value);
        variables.put("GIT_CONFIG_COUNT", Integer.toString(index + 1));
    }
}
