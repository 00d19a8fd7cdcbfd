package dev.superbuild.testing;

import java.util.List;

/**
 * A test as ctest lists it.
 *
 * @param number ctest's own, which unlike a name is unique and unlike a regular expression has no limit on length
 * @param ties the tests that it runs after and the fixtures that it shares, which keep it in one shard with others
 * @param servesFixture whether ctest may run it for the sake of another test
 */
public record CtestTest(
        int number, String name, List<String> labels, List<String> ties, boolean servesFixture, Demand demand) {}
