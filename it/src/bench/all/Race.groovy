/** Runs us and our peers in turn on one input, and prints medians, ratios and peak memory. */
class Race {
    private static class Runner {
        String name, command, before
        boolean inMaven
        Closure<Double> ownClock
        List<Double> seconds = []
        long kilobytes
    }

    private final Bench bench
    private final String title
    private final List<Runner> runners = []
    private final List<String> skipped = []
    private boolean whole

    Race(Bench bench, String title) {
        this.bench = bench
        this.title = title
        runners << new Runner(name: 'empty mvn', command: "$bench.maven -o validate", before: '')
    }

    /** The first is the one that the others are compared with. {@code before} is not timed. */
    Race maven(String name, String arguments, String before = '', String heap = '') {
        String command = "MAVEN_OPTS=${heap ? '-Xmx' + heap : ''} $bench.maven -o $arguments"
        runners << new Runner(name: name, command: command, before: before, inMaven: true)
        this
    }

    /** Takes the last runner's time from its output, for a step that is only a part of its process. */
    Race timedBy(Closure<Double> clock) {
        runners.last().ownClock = clock
        runners.last().inMaven = false
        this
    }

    /** {@code probe} is a command that fails where the peer is not installed. */
    Race peer(String name, String probe, String command, String before = '') {
        if (Bench.withPeers() && bench.succeeds(probe)) {
            runners << new Runner(name: name, command: command, before: before)
        } else {
            skipped << name
        }
        this
    }

    /** Compares whole processes, with Maven's start. */
    Race whole() {
        whole = true
        this
    }

    boolean has(String name) {
        runners.any { it.name == name }
    }

    Race run() {
        Bench.setting('runs', '3').toInteger().times { runners.each { time(it) } }
        double empty = median(runners.first().seconds)
        def net = { Runner runner -> median(runner.seconds) - (runner.inMaven && !whole ? empty : 0) }
        Bench.OUT.printf('%n%s (empty mvn: %.2f s, %d MB)%n', title, empty, runners.first().kilobytes >> 10)
        runners.drop(1).each {
            Bench.OUT.printf('  %-34s %7.2f s %s %6d MB  %s%n', it.name, net(it),
                    it.inMaven && !whole ? String.format('(whole %6.2f s)', median(it.seconds)) : ' ' * 16, it.kilobytes >> 10,
                    it.is(runners[1]) ? '' : String.format('%.2f times ours', net(it) / net(runners[1])))
        }
        skipped.each { Bench.OUT.printf('  %-34s skipped%n', it) }
        this
    }

    private void time(Runner runner) {
        bench.sh("$runner.before\nsync")
        long start = System.nanoTime()
        String output = bench.sh(runner.command, ['time', '-f', '%M', '-o', 'memory'])
        runner.seconds << (runner.ownClock ? runner.ownClock(output) : (System.nanoTime() - start) / 1e9d)
        runner.kilobytes = Math.max(runner.kilobytes, bench.file('memory').text.trim().toLong())
    }

    private static double median(List<Double> values) {
        values.toSorted()[values.size().intdiv(2)]
    }
}
