package dev.superbuild.build.cache;

import dev.superbuild.cache.Store;
import dev.superbuild.files.Digest;
import java.io.IOException;
import java.util.List;

/** Where the caches keep one subproject's test results. What is in them is the business of those who run the tests. */
public final class CachedResults {
    private static final String EXTENSION = "tests.zst";

    private final BuildCache cache;
    private final CacheKeys keys;
    private final List<Place> places;

    /** One store's results of exactly this build, and its latest of any build. */
    public record Place(Series ofBuild, Series latest) {
        public Store store() {
            return ofBuild.store();
        }
    }

    /** Work on the results in a store. */
    @FunctionalInterface
    public interface Update {
        void apply(Place place) throws IOException;
    }

    /** {@code build} stands for the stage, and for the declared inputs of all that the tests are built from. */
    public CachedResults(BuildCache cache, CacheKeys keys, Digest build, String buildType) {
        this.cache = cache;
        this.keys = keys;
        String name = keys.subproject().name();
        places = cache.records(keys, cache.work().newScratch()).stream()
                .map(records -> new Place(
                        new Series(records, name, keys.key(build), EXTENSION),
                        new Series(records, name, keys.key(cache.caches().project(), buildType), EXTENSION)))
                .toList();
    }

    /** The nearest first. */
    public List<Place> places() {
        return places;
    }

    /** Updates each store that takes files, while the run goes on. */
    public void update(Update update) {
        cache.work().transfer(keys.subproject().name(), () -> {
            for (Place place : places) {
                if (place.store().isWritable()) {
                    update.apply(place);
                }
            }
        });
    }
}
