def build = new Build(this)
byte[] noise = new byte[2 * StrictRepository.MOST_BYTES]
new Random(1).nextBytes(noise)
build.file('big/noise').bytes = noise
['one', 'two', 'three'].each { build.file("tool/${it}.c").text = 'int main(void) { return 0; }\n' }

new StrictRepository().withCloseable { server ->
    def job = { String... arguments ->
        build.output('').deleteDir()
        String log = build.maven(build.file(''), 0, 'superbuild:test', '-Dsuperbuild.cache=false',
                "-Dsuperbuild.cache.remote=team::$server.url", *arguments)
        [warnings: log.readLines().findAll { it.startsWith('[WARNING]') && it.contains('remote cache') },
         resumed : build.json('report.json').subprojects.findAll { it.resumed }*.name,
         ran     : build.json('report.json').tests.findAll { !it.cached }*.name]
    }

    Map first = job('-Dsuperbuild.cache.push')
    assert first.ran == ['one', 'two', 'three']
    assert first.warnings.size() == 1 && first.warnings[0].contains('Not everything is pushed')

    assert job() == [warnings: [], resumed: [], ran: []]
    assert build.outcomes == [Big: 'built', Tool: 'restored']
    assert !build.output('tree/Tool/build').exists()

    build.file('tool/two.c') << 'int more = 1;\n'
    assert job('-Dsuperbuild.cache.push').subMap('resumed', 'ran') == [resumed: ['Tool'], ran: ['two']]
    assert job() == [warnings: [], resumed: [], ran: []]
    assert server.refusals - 'replaces a file' == ['too large'] as Set
}
