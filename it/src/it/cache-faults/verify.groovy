def build = new Build(this)
def settings = Nginx.settings(build.file('target/settings.xml'))
byte[] noise = new byte[200_000]
new Random(1).nextBytes(noise)
build.file('data/noise').bytes = noise

/** Builds from nothing, and returns the warnings. */
def run = { String remote, String outcome, String... arguments ->
    build.output('').deleteDir()
    String log = build.maven(build.file(''), 0, 'superbuild:build', 'superbuild:package', '-X', '-s', settings,
            '-Dsuperbuild.cache=false', "-Dsuperbuild.cache.remote=$remote", *arguments)
    assert build.outcomes == [a: outcome, b: outcome, c: outcome]: log
    assert ['a', 'b', 'c'].every { build.output("dist/share/$it/noise").bytes == noise }
    Nginx.checkNoPassword(log, build.output(''))
    log.readLines().findAll { it.startsWith('[WARNING]') && it.contains('remote cache') }
}
def warnsOnce = { List warnings, String text -> assert warnings.size() == 1 && warnings[0].contains(text) }
def push = '-Dsuperbuild.cache.push'
def impatient = '-Dsuperbuild.cache.timeout=2'

new Nginx(build.file('target/nginx')).withCloseable { server ->
    String cache = "team::${server.url('cache')}"
    assert run(cache, 'built', push) == []

    int requests = server.accessLog.readLines().size()
    assert run(cache, 'built', '-o') == []
    assert server.accessLog.readLines().size() == requests

    warnsOnce(run("stranger::${server.url('cache')}", 'built', push), 'The build goes on without')
    warnsOnce(run("team::${server.url('readonly')}", 'built', push), 'Not everything is pushed')
    warnsOnce(run("team::${server.url('broken')}", 'built', push), '500')
    warnsOnce(run("team::${server.url('slow')}", 'built', impatient), 'superbuild.cache.timeout')
    warnsOnce(run("team::http://127.0.0.1:${Nginx.freePort()}/", 'built', push), 'The build goes on without')

    server.files.eachFileRecurse { if (it.name.endsWith('.tar.zst')) it.bytes = it.bytes[0..999] as byte[] }
    warnsOnce(run(cache, 'built', push), 'is damaged')
    assert run(cache, 'restored') == []
}

// A server that accepts and never answers is asked by a and b, which start together, and never again.
new ServerSocket(0, 50, InetAddress.loopbackAddress).withCloseable { silent ->
    warnsOnce(run("team::http://127.0.0.1:$silent.localPort/", 'built', push, impatient), 'superbuild.cache.timeout')
    silent.soTimeout = 200
    int connections = 0
    try {
        while (silent.accept()) connections++
    } catch (SocketTimeoutException noMore) {
        assert connections in 1..2
    }
}
