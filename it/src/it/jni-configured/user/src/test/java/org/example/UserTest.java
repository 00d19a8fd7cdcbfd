package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

public class UserTest {
    @Test
    public void aSiblingsLibraryLoadsBesideTheUsersOwnSettings() {
        assertEquals("hello", Greeter.greet());
        assertEquals("sibling", System.getProperty("owner"));
        assertTrue(System.getenv("LD_LIBRARY_PATH").endsWith("user/vendor"));
    }
}
