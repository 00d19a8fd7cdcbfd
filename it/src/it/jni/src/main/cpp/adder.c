#include "org_example_Adder.h"

JNIEXPORT jint JNICALL Java_org_example_Adder_addStep(JNIEnv *env, jclass type, jint number) {
  return number + org_example_Adder_STEP;
}
