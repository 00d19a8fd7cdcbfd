package dev.superbuild.build.steps;

import static java.util.Objects.requireNonNull;

import dev.superbuild.files.PathNames;
import dev.superbuild.git.GitHead;
import dev.superbuild.git.LinkedCheckout;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Decides which repository a project finds when it asks git for its version. The output folder usually lies in the
 * SDK's checkout, whose tags say nothing about a library that was downloaded or has a repository of its own.
 */
public final class GitBoundary {
    private GitBoundary() {}

    /** A project of the checkout may ask from its build folder too, but what FetchContent downloads there may not. */
    static List<Path> ceilings(Plan plan, PlannedSubproject subproject) {
        return List.of(
                sharesCheckoutWithOutput(plan, subproject)
                        ? subproject.folders().build().resolve("_deps")
                        : plan.layout().directory());
    }

    /** The folders into which ExternalProject extracts archives, known from the files that configure wrote. */
    public static List<Path> externalProjects(Path build, Set<String> products) {
        return products.stream()
                .filter(path -> path.endsWith("-urlinfo.txt"))
                .map(path -> PathNames.resolve(build, PathNames.parent(PathNames.parent(path))))
                .distinct()
                .sorted()
                .toList();
    }

    /** Some projects walk up to the nearest {@code .git} themselves. An empty one stops them, and is no repository. */
    public static void fence(Plan plan, PlannedSubproject subproject) throws IOException {
        Path fence = subproject.folders().build().resolveSibling(LinkedCheckout.GIT_FOLDER);
        if (sharesCheckoutWithOutput(plan, subproject)) {
            subproject.folders().owner().delete(fence);
        } else {
            subproject.folders().owner().createFolder(fence);
        }
    }

    /** Lets a copy of a source with its own repository see that repository, with a HEAD and an index of its own. */
    public static void lendRepository(Plan plan, PlannedSubproject subproject) throws IOException {
        if (!sharesCheckoutWithOutput(plan, subproject)) {
            LinkedCheckout.create(
                    subproject.source(),
                    subproject.folders().owner(),
                    subproject.folders().sourceCopy());
        }
    }

    private static boolean sharesCheckoutWithOutput(Plan plan, PlannedSubproject subproject) {
        return GitHead.topOf(subproject.source())
                .equals(GitHead.topOf(requireNonNull(plan.layout().directory().getParent())));
    }
}
