package dev.superbuild.build.relocate;

import java.nio.file.Path;

/**
 * What an install step has put into a folder of its own.
 *
 * @param prefix the path that the project believes it has installed to
 * @param objcopy the toolchain's, if it has one
 */
public record Installation(Path folder, String prefix, String objcopy) {}
