import groovy.xml.XmlSlurper

def build = new Build(this)
def init = "dev.superbuild:superbuild-maven-plugin:$pluginVersion:init"

assert build.outcomes == [libgreet: 'built', hello: 'built']
assert build.archives == ['dbg', 'dev', 'doc', 'lib', 'run'].collect { "init-sdk_${it}_generic".toString() }
assert build.entries('init-sdk_run_generic') == ['hello/stage/bin/hello']
assert build.run(new File(build.movedSdk(), 'bin/hello')).trim() == 'hello'

build.file('superbuild.toml') << '# edited\n'
assert build.maven(build.file(''), 0, init).contains('superbuild.toml exists')
assert build.file('superbuild.toml').text.endsWith('# edited\n')

build.maven(build.file('libs'), 0, init, '-Dsuperbuild.manifest=r&d/sdk.toml')
assert build.file('libs/r&d/sdk.toml').text.contains('source = "../libgreet"')
assert build.file('libs/r&d/artifact-libs.toml').file
def pom = new XmlSlurper().parse(build.file('libs/pom.xml'))
assert pom.packaging == 'superbuild'
assert pom.getProperty('properties').'superbuild.manifest' == 'r&d/sdk.toml'
assert pom.build.plugins.plugin.version == pluginVersion
