package dev.superbuild.cache;

import java.util.List;

/**
 * The stores of a run, nearest first.
 *
 * @param project tells the last entry of a subproject from that of another project's subproject of the same name
 * @param mostFolderBytes the size of the largest build folder that is stored
 */
public record Caches(String project, List<Store> stores, long mostFolderBytes) {

    public boolean hasRemote() {
        return stores.stream().anyMatch(Store::isRemote);
    }

    public boolean pushes() {
        return stores.stream().anyMatch(store -> store.isRemote() && store.isWritable());
    }

    /** Evicts what the local store has no room for. */
    public void trim() {
        for (Store store : stores) {
            if (store instanceof LocalStore local) {
                local.trim();
            }
        }
    }
}
