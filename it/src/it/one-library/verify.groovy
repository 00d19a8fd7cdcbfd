def build = new Build(this)

assert build.log.findAll(/--- \S+:(\w+) \(default-/) { it[1] } == ['build', 'test', 'package', 'verify', 'install', 'deploy']
assert build.json('report.json').tests*.outcome == ['passed']
assert build.entries('answer_lib_generic') == ['answer/stage/lib/libanswer.so']
assert build.entries('answer_dev_generic') == ['answer/stage/include/answer.h']
assert !build.file('target/superbuild-jni').exists()

[localRepositoryPath, build.file('target/remote')].each { repository ->
    def published = new File(repository, 'org/example/answer/1.0').list()
    assert 'answer-1.0.pom' in published
    assert published.count { it.endsWith('.tar.zst') } == build.archives.size()
}

assert new File(localRepositoryPath, 'org/example/answer').deleteDir()
build.maven(build.file('consumer'), 0, "dev.superbuild:superbuild-maven-plugin:$pluginVersion:unpack")
build.run('cc', 'check.c', '-o', 'target/check', '-Lconsumer/target/sdk/lib', '-lanswer', '-Wl,-rpath,consumer/target/sdk/lib')
assert build.run(build.file('target/check')) == ''
