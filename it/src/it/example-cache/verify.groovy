def build = new Build(this)
build.checkOutExample()
def settings = Nginx.settings(build.file('target/settings.xml'))

new Nginx(build.file('target/nginx')).withCloseable { server ->
    def remote = ['-X', '-s', settings, "-Dsuperbuild.cache.remote=team::${server.url('cache')}"]
    def pack = { String folder, String cache, List arguments ->
        String log = build.maven(build.file(''), 0, 'package', *build.cloneInto(folder, cache), *arguments)
        Nginx.checkNoPassword(log, build.file("target/$folder/output"))
        assert !log.contains('[WARNING] The build goes on'): log
        build.reportOf(folder).subprojects
    }
    def checkRestored = { String folder, List subprojects, String from ->
        assert subprojects.collect { [it.outcome, it.reason] } == [['restored', "found in $from"]] * 6
        assert !build.file("target/$folder/output/logs").exists()
        assert build.digestsOf(folder) == build.digestsOf('first')
    }

    assert pack('first', 'shared', remote)*.outcome == ['built'] * 6
    assert server.files.list().length == 0

    checkRestored('a/second', pack('a/second', 'shared', remote + '-Dsuperbuild.cache.push'), 'the local cache')
    checkRestored('third', pack('third', 'empty', remote), 'the remote cache "team"')
    checkRestored('fourth', pack('fourth', 'empty', []), 'the local cache')
    Nginx.checkNoPassword('', server.files)
}
