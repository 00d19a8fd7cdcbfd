package dev.superbuild.build.inputs;

import dev.superbuild.plan.PlannedSubproject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells one subproject's inputs so that they mean the same in a checkout elsewhere. */
public final class Portable {
    private final Anchors anchors;
    private final PlannedSubproject subproject;
    private final HostFolders host;

    public Portable(Anchors anchors, Map<String, String> environment, PlannedSubproject subproject) {
        this.anchors = anchors;
        this.subproject = subproject;
        host = new HostFolders(anchors, environment, subproject);
    }

    public String path(String local) {
        return anchors.anchored(local, subproject).orElse(local);
    }

    /** For a command line or the like. */
    public String text(String local) {
        return anchors.inText(local);
    }

    public String localPath(String portable) {
        return anchors.absolute(portable, subproject);
    }

    /** For a message: paths are given from the project's folder, and other folders are named. */
    public String readable(String text) {
        return Pattern.compile("\\$\\{(root|output|source)}")
                .matcher(text.replace("${root}/", ""))
                .replaceAll(anchor -> Matcher.quoteReplacement(localPath(anchor.group())));
    }

    public Input local(Input portable) {
        return portable.kind().namesPath ? new Input(portable.kind(), localPath(portable.key())) : portable;
    }

    /** Nothing tells whether a neighbour of the checkout was named by its absolute path or through "..", so it has both. */
    public List<Input> spellings(Input input) {
        if (!input.kind().namesPath) {
            return List.of(input);
        }
        List<Input> spellings = new ArrayList<>(List.of(new Input(input.kind(), path(input.key()))));
        if (host.neighbourHolding(input).isPresent()) {
            anchors.waysTo(input.key(), subproject).forEach(way -> spellings.add(new Input(input.kind(), way)));
        }
        return List.copyOf(spellings);
    }

    public Inputs of(Inputs local) {
        Inputs portable = new Inputs();
        local.keys().forEach(input -> spellings(input).forEach(each -> portable.put(each, local.get(input))));
        return portable;
    }

    /** The folders that move with the checkout, and those beside it from which these inputs are read. */
    public Set<String> movingFolders(Inputs local) {
        Set<String> folders = new HashSet<>(anchors.folders(subproject));
        local.keys().stream()
                .filter(input -> input.kind() == Input.Kind.FILE)
                .forEach(input -> host.neighbourHolding(input).ifPresent(folders::add));
        return folders;
    }
}
