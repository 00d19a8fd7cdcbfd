package org.example;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class UserTest {
    @Test
    public void aSiblingsLibraryLoadsBesideTheUsersOwnSettings() {
        assertEquals("hello", Greeter.greet());
        assertEquals("sibling", System.getProperty("owner"));
        assertTrue(System.getenv("LD_LIBRARY_PATH").endsWith("user/vendor"));
    }
}
