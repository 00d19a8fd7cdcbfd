package dev.superbuild.mojo;

import dev.superbuild.build.BuildRequest;
import dev.superbuild.build.steps.CompilerLauncher;
import dev.superbuild.cache.ByteSize;
import dev.superbuild.cache.Caches;
import dev.superbuild.cache.LocalStore;
import dev.superbuild.cache.RemoteAddress;
import dev.superbuild.cache.RemoteStore;
import dev.superbuild.cache.Store;
import dev.superbuild.diagnostics.SuperbuildException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import javax.inject.Provider;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** The parameters with which builds share their work: the caches, and the compiler launcher. */
abstract class CachingMojo extends SuperbuildMojo {
    /** Restores stages from the local cache, and stores them there. */
    @Parameter(property = "superbuild.cache", defaultValue = "true")
    private boolean cache;

    /** Where the local cache and fetched sources are kept. The default is {@code superbuild} in the user's cache folder. */
    @Parameter(property = "superbuild.cache.dir")
    private @Nullable File cacheDir;

    /** The most that the local cache's stages, build folders and test results may take. What was not used for longest is evicted. */
    @Parameter(property = "superbuild.cache.size", defaultValue = "20GB")
    private String cacheSize;

    /** The largest build folder that is stored for a later build to start from. With 0, none is stored or restored. */
    @Parameter(property = "superbuild.cache.folder.size", defaultValue = "10GB")
    private String cacheFolderSize;

    /** A Maven repository to restore stages from, as {@code ID::URL}. The id names a server in {@code settings.xml}. */
    @Parameter(property = "superbuild.cache.remote")
    private @Nullable String cacheRemote;

    /** Stores stages in the remote cache too. */
    @Parameter(property = "superbuild.cache.push", defaultValue = "false")
    private boolean cachePush;

    /** The seconds after which a remote cache that is silent, or next to it, is given up for the run. */
    @Parameter(property = "superbuild.cache.timeout", defaultValue = "15")
    private int cacheTimeout;

    /** Watches what each command reads, where the system allows it. Without that, the build tool always runs and no stage is stored. */
    @Parameter(property = "superbuild.observe", defaultValue = "true")
    private boolean observe;

    /** Keeps, stores and restores stages that were not observed, by their sources, settings, dependencies and depfiles alone. */
    @Parameter(property = "superbuild.cache.unobserved", defaultValue = "false")
    private boolean cacheUnobserved;

    /** Runs compiles through {@code ccache}, {@code sccache}, {@code distcc}, {@code icecc} or any other launcher. */
    @Parameter(property = "superbuild.launcher")
    private @Nullable String launcher;

    /** The limit on compiles that the launcher runs on other machines. There is a default for distcc and icecc. */
    @Parameter(property = "superbuild.launcher.jobs")
    private @Nullable Integer launcherJobs;

    @Inject
    private Provider<TransporterProvider> transporters;

    Path cacheFolder() throws IOException {
        return path(cacheDir == null ? UserCache.folder() : cacheDir);
    }

    Optional<RemoteAddress> remoteAddress() {
        return given(cacheRemote).map(RemoteAddress::parse);
    }

    BuildRequest.Observing observing() throws IOException {
        return new BuildRequest.Observing(
                observe, cacheUnobserved, cacheFolder().resolve("host"));
    }

    CompilerLauncher.Request launcher() {
        return new CompilerLauncher.Request(given(launcher), Optional.ofNullable(launcherJobs));
    }

    /** A store lives as long as the Maven run, so that no later goal or module meets its fault again. */
    Caches caches() throws IOException {
        SessionState state = new SessionState(session);
        List<Store> stores = new ArrayList<>();
        Path folder = cacheFolder();
        if (cache) {
            stores.add(state.shared(
                    LocalStore.class, List.of(folder, cacheSize), () -> new LocalStore(folder, cacheSize, console())));
        }
        if (cachePush && remoteAddress().isEmpty()) {
            throw new SuperbuildException(
                    "superbuild.cache.push is set, but there is no cache to push to.\n  Set superbuild.cache.remote to ID::URL.");
        }
        remoteAddress()
                .filter(address -> address.isFolder() || !session.isOffline())
                .ifPresent(address -> stores.add(
                        state.shared(RemoteStore.class, List.of(address, cachePush), () -> remote(address))));
        return new Caches(
                project.getGroupId() + ":" + project.getArtifactId(),
                stores,
                ByteSize.parse("superbuild.cache.folder.size", cacheFolderSize));
    }

    private RemoteStore remote(RemoteAddress address) {
        return new RemoteStore(
                address,
                new ResolverTransport(transporters.get(), session.getRepositorySession(), address),
                cachePush,
                cacheTimeout,
                console());
    }
}
