def build = new Build(this)

assert build.log.contains('Running org.example.GreeterTest')
assert build.log.contains('Running org.example.UserTest')
assert build.file('with space/target/jacoco.exec').getText('ISO-8859-1').contains('org/example/Greeter')
assert !build.file('with space/target/superbuild-jni/include').exists()

def unpacked = build.file('target/unpacked')
unpacked.mkdirs()
build.run('cmake', '-E', 'chdir', unpacked, 'cmake', '-E', 'tar', 'xf', build.file('with space/target/greeter-1.0.jar'))
assert build.file('with space/target').deleteDir()
def libraries = new File(unpacked, 'native').listFiles().first()
assert libraries.list().sort() == ['libbase.so', 'libbase.so.1', 'libgreeter.so']
def java = "${System.getProperty('java.home')}/bin/java"
assert build.run(java, '-cp', unpacked, "-Djava.library.path=$libraries", 'org.example.Greeter').endsWith('hello')
