package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

public class GreeterTest {
    @Test
    public void theLibraryLoadsBesideTheUsersOwnArguments() {
        assertEquals("hello", Greeter.greet());
        assertEquals("user", System.getProperty("owner"));
        assertTrue(System.getProperty("java.library.path").endsWith("with space/vendor"));
    }
}
