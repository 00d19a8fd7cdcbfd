def build = new Build(this)
def maven = { int exitCode, Object... arguments -> build.maven(build.file(''), exitCode, 'package', '-o', *arguments) }
// The JDK warns of Maven 4's own libraries.
def said = { String output -> output.readLines().findAll { it && !it.startsWith('WARNING:') } }

assert said(maven(0, '-q', '-pl', 'left')) == []
assert build.file('left/target/superbuild/dist/share/CMakeLists.txt').file
assert !build.file('right/target/superbuild').exists()

String debug = maven(0, '-X', '-pl', 'right')
assert debug.readLines().any { it.contains('[DEBUG]') && it.contains('cmake --install') }

build.file('left/CMakeLists.txt').append('string(ASCII 27 escape)\nmessage(FATAL_ERROR "${escape}[31mno colour")\n')
String failure = said(maven(1, '-q')).join('\n')
assert failure.contains('no colour') && !failure.contains('\u001b') && !failure.contains('[INFO]') && !failure.contains('\tat ')
