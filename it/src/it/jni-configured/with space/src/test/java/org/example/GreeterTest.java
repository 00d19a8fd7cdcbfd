package org.example;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class GreeterTest {
    @Test
    public void theLibraryLoadsBesideTheUsersOwnArguments() {
        assertEquals("hello", Greeter.greet());
        assertEquals("user", System.getProperty("owner"));
        assertTrue(System.getProperty("java.library.path").endsWith("with space/vendor"));
    }
}
