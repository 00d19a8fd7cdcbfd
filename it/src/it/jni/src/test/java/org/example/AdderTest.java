package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

public class AdderTest {
    @Test
    public void cAddsTheStepThatJavaDeclares() throws Exception {
        assertEquals(40 + Adder.class.getField("STEP").getInt(null), Adder.addStep(40));
    }
}
