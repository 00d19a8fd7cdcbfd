#include "answer.h"

int main(void) { return answer() != 42; }
