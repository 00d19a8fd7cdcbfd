package org.example;

public class Greeter {
    static {
        System.loadLibrary("greeter");
    }

    public static native String greet();

    public static void main(String[] arguments) {
        System.out.print(greet());
    }
}
