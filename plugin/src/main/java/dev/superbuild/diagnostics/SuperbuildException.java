package dev.superbuild.diagnostics;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** A failure whose message is finished: it names the place and the remedy, and is shown without a stack trace. */
public final class SuperbuildException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SuperbuildException(String message) {
        super(message);
    }

    public SuperbuildException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Words a failure of the file system, whose own message is often just a path. */
    public static SuperbuildException of(IOException failure) {
        String advice = switch (failure) {
            case AccessDeniedException _ -> ": permission denied. Give this user access to it.";
            case NoSuchFileException _ ->
                ": no such file or folder. If another program removed it during the build, run again.";
            case FileAlreadyExistsException _, NotDirectoryException _ ->
                ": a file is in the way. Move it, and run again.";
            default -> ". Check the path and the free space on its disk, and run again.";
        };
        return new SuperbuildException(
                Objects.toString(failure.getMessage(), "Reading or writing failed") + advice, failure);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
