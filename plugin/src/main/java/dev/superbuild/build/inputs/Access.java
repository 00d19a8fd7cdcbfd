package dev.superbuild.build.inputs;

import static java.util.stream.Collectors.joining;

import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One entry of the observer's log.
 *
 * @param kind what was at the path just before: {@code f}, {@code d}, {@code o} for anything else, or {@code -}
 * @param changed its change time then; for {@link Operation#END}, the exit code
 * @param program the file name of the program that made the call
 * @param path absolute, and spelled as the program spelled it
 */
record Access(Operation operation, char kind, long changed, String program, String path) {
    enum Operation {
        /** The path is the command's name. With make, each line of a recipe starts and ends by itself. */
        START('S'),
        END('E'),
        READ('r'),
        /** A read by the command's own process, and not by one that it has started. */
        OWN_READ('R'),
        EXECUTE('x'),
        /** The source of a new hard link, whose change time moves by that alone. */
        LINK_TO('k'),
        PROBE('p'),
        LIST('l'),
        /** Opens for writing, and drops what the file held. */
        WRITE('w'),
        /** Opens for reading and writing. */
        UPDATE('u'),
        APPEND('a'),
        /** Writes without reading, or sets the mode or the time. */
        TOUCH('t'),
        /** Makes or removes the name itself, which may be a link. */
        NAME('n'),
        /** The new name of a file, or of a whole folder. */
        MOVE_TO('m'),
        MAKE_FOLDER('d'),
        /** Reaches a local socket. */
        CONNECT('C'),
        /** Reaches an IP address. The path is the program's working folder. */
        NETWORK('N'),
        /** Runs a program that would gain privileges if it were not observed. */
        PRIVILEGED('P'),
        /** A signal came while a call waited for the observer, so that the call may have failed. */
        INTERRUPTED('I'),
        /** The path says what kept the observer from seeing. */
        BLIND_SPOT('B');

        private static final String LETTERS =
                Stream.of(values()).map(each -> String.valueOf(each.letter)).collect(joining());
        private static final List<Operation> ALL = List.of(values());

        private final char letter;

        Operation(char letter) {
            this.letter = letter;
        }
    }

    boolean existed() {
        return kind != '-';
    }

    /** The entries up to the first that is cut short or damaged. */
    static List<Access> readAll(Path log) throws IOException {
        List<Access> accesses = new ArrayList<>();
        String text = TextFiles.read(log);
        String program = "";
        int at = 0;
        while (true) {
            int space = text.indexOf(' ', at);
            int middle = text.indexOf(0, at);
            int end = text.indexOf(0, middle + 1);
            int operation = middle < 0 || end < 0 ? -1 : Operation.LETTERS.indexOf(text.charAt(at));
            if (operation < 0 || space < at + 3 || space > middle) {
                return accesses;
            }
            if (middle - space - 1 != program.length() || !text.startsWith(program, space + 1)) {
                program = text.substring(space + 1, middle);
            }
            try {
                long changed = Long.parseUnsignedLong(text, at + 2, space, 16);
                accesses.add(new Access(
                        Operation.ALL.get(operation),
                        text.charAt(at + 1),
                        changed,
                        program,
                        text.substring(middle + 1, end)));
            } catch (NumberFormatException damaged) {
                return accesses;
            }
            at = end + 1;
        }
    }
}
