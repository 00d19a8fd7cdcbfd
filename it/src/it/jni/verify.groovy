import java.util.zip.ZipFile

def build = new Build(this)
def librariesInJar = {
    new ZipFile(build.file('target/adder-1.0.jar')).withCloseable { jar -> jar.entries()*.name.findAll { it.contains('native') } }
}
def passed = 'Tests run: 1, Failures: 0, Errors: 0'

assert build.log.contains(passed)
assert librariesInJar().last() ==~ 'native/linux-(x86_64|aarch_64)/libadder.so'

def before = build.snapshot('target/classes/native')
build.maven(basedir, 0, 'compile', '-Dsuperbuild.cache=false', '-Dsuperbuild.jarFolder=native')
assert build.outcomes == [adder: 'up-to-date']
assert build.snapshot('target/classes/native') == before

build.maven(basedir, 0, 'package', '-Dsuperbuild.cache=false', '-DskipTests')
assert librariesInJar() == []

def source = build.file('src/main/java/org/example/Adder.java')
source.text = source.text.replace('STEP = 2', 'STEP = 3')
assert build.maven(basedir, 0, 'test', '-Dsuperbuild.cache=false').contains(passed)
assert build.json('report.json').subprojects[0].reason.contains('org_example_Adder.h')
