#include "org_example_Greeter.h"

extern "C" const char *greeting();

jstring Java_org_example_Greeter_greet(JNIEnv *env, jclass) {
  // A call into libjvm, which verify must then accept as a needed library.
  JavaVM *machine;
  jsize count = 0;
  JNI_GetCreatedJavaVMs(&machine, 1, &count);
  return env->NewStringUTF(count == 1 ? greeting() : "");
}
