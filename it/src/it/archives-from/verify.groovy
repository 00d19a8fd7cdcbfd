import groovy.json.JsonSlurper

def build = new Build(this)
def bare = build.file('target/bare')
build.run('cmake', '-E', 'copy_directory', build.output('artifacts'), "$bare/archives")
def maven = { String goal, int exitCode ->
    build.maven(bare, exitCode, "dev.superbuild:superbuild-maven-plugin:$pluginVersion:$goal", '-Dsuperbuild.from=archives')
}

assert maven('verify', 0).contains('0 findings')
maven('unpack', 0)
assert new File(bare, 'target/sdk').list().sort() - '.superbuild-unpacked' == build.output('dist').list().sort()

new File(bare, 'archives/tiny_run_generic.tar.zst').text = 'damaged'
assert maven('unpack', 1).contains('Nothing was unpacked')
maven('verify', 1)
def findings = new JsonSlurper().parse(new File(bare, 'target/superbuild/report.json')).findings
assert findings*.check.unique() == ['checksum', 'layout']
assert findings*.path.unique() == ['tiny_run_generic.tar.zst']
