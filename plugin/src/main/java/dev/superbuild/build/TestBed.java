package dev.superbuild.build;

import dev.superbuild.build.cache.CacheKeys;
import dev.superbuild.build.cache.CachedResults;
import dev.superbuild.build.cache.SecretSearch;
import dev.superbuild.build.inputs.Input;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Observations;
import dev.superbuild.build.inputs.Portable;
import dev.superbuild.build.stage.Stages;
import dev.superbuild.files.Digest;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.util.List;
import java.util.stream.Stream;

/** What is known of a staged subproject without its build folder, and what its tests are remembered by. */
public final class TestBed {
    private final Services services;
    private final PlannedSubproject subproject;
    private final CacheKeys keys;
    private final CachedResults cached;
    private final boolean expunged;
    private final Digest build;
    private final List<String> builtFolders;

    TestBed(Services services, PlannedSubproject subproject, CacheKeys keys, boolean expunged) {
        this.services = services;
        this.subproject = subproject;
        this.keys = keys;
        Stages stages = services.stages();
        build = new Digest.Builder()
                .add(keys.declaredKey())
                .add(
                        stages.has(subproject.name())
                                ? stages.stage(subproject.name()).digest()
                                : Inputs.ABSENT)
                .add(subproject.testTargets().toString())
                .build();
        this.expunged = expunged;
        cached = new CachedResults(
                services.cache(), keys, build, services.tools().plan().buildType());
        builtFolders = Stream.concat(
                        Stream.of(
                                subproject.folders().build(),
                                subproject.folders().sourceCopy()),
                        subproject.dependencies().stream()
                                .map(name -> stages.folders(name).dist()))
                .map(PathNames::text)
                .toList();
    }

    public PlannedSubproject subproject() {
        return subproject;
    }

    /** Stands for the stage, and for the declared inputs of all that the tests are built from. */
    public Digest build() {
        return build;
    }

    /** Whether a build makes what is there, so that it is the same while that build's inputs are. */
    public boolean isBuilt(Input input) {
        return input.kind() != Input.Kind.COMMIT && builtFolders.stream().anyMatch(input::isWithin);
    }

    public Portable portable() {
        return keys.portable();
    }

    public Observations observations() {
        return services.folders().observations();
    }

    public CachedResults cached() {
        return cached;
    }

    /** Whether the user has asked for real work in spite of the caches. */
    public boolean isExpunged() {
        return expunged;
    }

    public SecretSearch secrets() {
        return services.cache().secrets();
    }
}
