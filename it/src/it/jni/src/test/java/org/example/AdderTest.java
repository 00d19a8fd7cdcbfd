package org.example;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AdderTest {
    @Test
    public void cAddsTheStepThatJavaDeclares() throws Exception {
        assertEquals(40 + Adder.class.getField("STEP").getInt(null), Adder.addStep(40));
    }
}
