package org.example;

public class Adder {
    public static final int STEP = 2;

    static {
        System.loadLibrary("adder");
    }

    public static native int addStep(int number);
}
