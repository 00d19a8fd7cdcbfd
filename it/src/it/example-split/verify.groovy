def build = new Build(this)
build.checkOutExample()
def matrix = ['superbuild:matrix', '-Dsuperbuild.split=2', '-Dsuperbuild.waves=2', '-Dsuperbuild.selection=prim']

assert build.maven(build.file(''), 1, *matrix).contains('superbuild.split needs a cache')
build.maven(build.file(''), 0, *matrix, "-Dsuperbuild.cache.remote=team::${build.file('target/remote').toPath().toUri()}")

List jobs = build.json('matrix.json').include
assert jobs*.wave == [1, 1, 2, 3]
assert jobs.last().needs == jobs.init()*.name
List reports = jobs.collect { job ->
    build.maven(build.file(''), 0, 'verify', *build.cloneInto(job.name, "cache-$job.name"), *job.args.tokenize())
    build.reportOf(job.name)
}

assert reports*.subprojects.flatten().findAll { it.outcome == 'built' }*.name.sort() == ['prim', 'prim_tests', 'runtime', 'smi']
assert reports.last().subprojects*.outcome == ['restored'] * 4
assert reports.last().archives && reports.init().every { !it.archives }
List tested = reports.collectMany { it.tests*.subproject.unique() }
assert 'prim_tests' in tested && tested == tested.toUnique()
