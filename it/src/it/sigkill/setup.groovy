def build = new Build(this)
def leftovers

build.withMaven('killed.log', 'package') { Process maven ->
    leftovers = build.awaitHeld()
    maven.destroyForcibly()
    assert Build.exitCode(maven) != 0
}
assert build.file('target/signals/pids').delete()

build.withMaven('next.log', 'package') { Process maven ->
    build.awaitHeld()
    assert leftovers.findAll { Build.isRunning(it) } == []
    build.release()
    assert Build.exitCode(maven) == 0
}
assert build.output('dist/share/result.txt').text == 'first half\nsecond half\n'

// The file that released the command is one of its inputs, and appeared while it ran.
build.withMaven('settled.log', 'package') { Process maven -> assert Build.exitCode(maven) == 0 }
