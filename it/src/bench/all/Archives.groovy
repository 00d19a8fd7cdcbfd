import java.nio.file.Files
import java.nio.file.LinkOption
import java.nio.file.Path

/** package, verify and unpack, on copies of this machine's own files. */
class Archives {
    private static final String OURS = 'target/superbuild/artifacts'
    private static final String PACKAGE = 'superbuild:package -Dsuperbuild.tree=tree'
    private static final String UNPACK = "superbuild:unpack -Dsuperbuild.from=$OURS -Dsuperbuild.into=out"
    private static final String VERIFY = "superbuild:verify -Dsuperbuild.from=$OURS"
    private static final String PIPELINE = 'tar | zstd -3 | sha256sum'

    private final Bench bench
    private final String theRock = Bench.setting('python', 'python3') + ' ' +
            Bench.quote(Bench.setting('therock') + '/build_tools/fileset_tool.py')
    private final String hasTheRock = "$theRock artifact -h && ${Bench.setting('python', 'python3')} -c 'import pyzstd'"
    private final String heap

    Archives(Bench bench) {
        this.bench = bench
        heap = bench.scale > 1 ? '1g' : '256m'
    }

    void large() {
        String input = copy(binaries(), { count, bytes -> bytes < 1.3e9 * bench.scale })
        packAndUnpack(input)
        verify("Verify $input", heap).peer('zstd -t', 'zstd -V', "zstd -qt $OURS/*.zst")
                .peer('zstd -t, two at a time', 'zstd -V', "ls $OURS/*.zst | xargs -P 2 -n 1 zstd -qt").run()

        describe(all: ['a', 'b'])
        bench.sh("$bench.maven -o $PACKAGE")
        String edit = 'echo >> "$(find tree -type f -size -200k -size +20k | sort | sed -n 20p)"'
        new Race(bench, "Pack $input as one archive, after one file changed")
                .maven('package', PACKAGE, edit, heap)
                .peer(PIPELINE, 'zstd -V', pipeline('a/stage b/stage', 'all')).run()
        bench.sh("mv $OURS repacked; rm -r target; $bench.maven -o $PACKAGE; diff -r repacked $OURS")
    }

    void small() {
        List<Path> files = filesIn('/usr/include', '/usr/lib', '/usr/share').findAll {
            it.toString() =~ /\.(h|hpp|py|pm|cmake|sh)$/ && Files.size(it) < 64_000
        }
        packAndUnpack(copy(files, { count, bytes -> count < 50_000 * bench.scale }))
    }

    void formats() {
        String input = copy(binaries().findAll { Files.size(it) < 20e6 }, { count, bytes -> bytes < 1.5e8 * bench.scale })
        describe(all: ['a', 'b'])
        ['tar.gz': 'tar -xf', zip: 'unzip -q'].each { format, extract ->
            bench.write('assembly.xml', "<assembly><id>all</id><formats><format>$format</format></formats>" +
                    '<includeBaseDirectory>false</includeBaseDirectory><fileSets><fileSet><directory>tree</directory>' +
                    '<outputDirectory>/</outputDirectory></fileSet></fileSets></assembly>')
            bench.write('peer.xml', bench.file('pom.xml').text.replaceFirst(/(?s)<plugin>.*<\/plugin>/,
                    '<plugin><artifactId>maven-assembly-plugin</artifactId><version>3.8.0</version><configuration>' +
                            '<descriptors><descriptor>assembly.xml</descriptor></descriptors></configuration></plugin>'))
            bench.sh("$bench.maven -f peer.xml assembly:single -Dassembly.skipAssembly")
            new Race(bench, "Pack $input as $format")
                    .maven('package', "$PACKAGE -Dsuperbuild.format=$format", 'rm -rf target/superbuild', heap)
                    .maven('maven-assembly-plugin', '-f peer.xml assembly:single', 'rm -f target/sdk-*').run()
            ["$OURS/*.$format", "target/sdk-*.$format"].each { checkHoldsTree("$extract ../$it") }
            sizes(package: "$OURS/*.$format", 'maven-assembly-plugin': "target/sdk-*.$format")
        }
    }

    /** One file of 9 GiB, in a heap that is a thirty-sixth of it. */
    void huge() {
        copy(binaries(), { count, bytes -> bytes < 5e8 })
        bench.sh('mv tree parts; mkdir -p tree/a/stage; for i in {1..20}; do find parts -type f -exec cat {} +; done > tree/a/stage/huge')
        bench.sh('truncate -s 9G tree/a/stage/huge')
        describe(a: ['a'])
        new Race(bench, 'Pack one file of 9 GiB').maven('package', PACKAGE, 'rm -rf target', '256m').run()
        verify('Verify it', '256m').run()
        new Race(bench, 'Unpack it').maven('unpack', UNPACK, 'rm -rf out', '256m').run()
        bench.sh('cmp out/huge tree/a/stage/huge')
    }

    /** Copies of a host's files are no sound SDK, so the goal may fail: with findings, and with none of a damaged archive. */
    private Race verify(String title, String heap) {
        new Race(bench, title).maven('verify', "$VERIFY > verify.log || true; grep -q 'Checked .* with' verify.log; " +
                "! grep -E '\"check\": \"(checksum|layout)' target/superbuild/report.json", '', heap)
    }

    /** As two archives, which TheRock and the pipeline write side by side. */
    private void packAndUnpack(String input) {
        describe(a: ['a'], b: ['b'])
        String withTheRock = "printf 'a\\nb\\n' | xargs -P 2 -I % sh -c \"" +
                "$theRock artifact --root-dir tree --descriptor artifact-%.toml --artifact-name % run rock/% && " +
                "$theRock artifact-archive rock/% -o rock/%.tar.zst --compression-type zstd --hash-file rock/%.sha256sum\""
        Race pack = new Race(bench, "Pack $input").maven('package', PACKAGE, 'rm -rf target', heap)
                .peer('TheRock', hasTheRock, withTheRock, 'rm -rf rock')
                .peer(PIPELINE, 'zstd -V', pipeline('a/stage', 'a') + ' & ' + pipeline('b/stage', 'b') + '; wait $!').run()
        Map<String, String> archives = [package: "$OURS/*.zst", TheRock: 'rock/*.zst', (PIPELINE): 'piped-?.zst']
                .findAll { pack.has(it.key) }
        archives.values().each { checkHoldsTree("for f in ../$it; do tar --zstd -xf \$f; done") }
        sizes(archives)

        Race unpack = new Race(bench, "Unpack $input").maven('unpack', UNPACK, 'rm -rf out', heap)
                .peer('TheRock', hasTheRock, "$theRock artifact-flatten -o flat $OURS/*.zst", 'rm -rf flat')
                .peer('tar --zstd', 'zstd -V', untar(1), 'rm -rf tarred; mkdir tarred')
                .peer('tar --zstd, two at a time', 'zstd -V', untar(2), 'rm -rf tarred; mkdir tarred')
                .run()
        bench.sh('diff -r out/a tree/a/stage/a; diff -r out/b tree/b/stage/b' + (unpack.has('TheRock') ? '; diff -r out flat' : ''))
        bench.sh('rm -rf out flat tarred rock piped-?.zst')
    }

    private static String untar(int atOnce) {
        "ls $OURS/*.zst | xargs -P $atOnce -n 1 tar --zstd -C tarred --exclude artifact_manifest.txt -xf"
    }

    private static String pipeline(String folders, String name) {
        "tar -C tree -c $folders | zstd -3 -T$Bench.CORES | tee piped-${name}.zst | sha256sum"
    }

    private void describe(Map<String, List<String>> artifacts) {
        bench.sh('rm -f artifact-*.toml')
        artifacts.each { name, folders ->
            bench.write("artifact-${name}.toml", folders.collect { "[components.run.\"$it/stage\"]\n" }.join())
        }
    }

    private void checkHoldsTree(String extract) {
        bench.sh("mkdir check; (cd check; $extract); diff -r -x artifact_manifest.txt check tree; rm -rf check")
    }

    private void sizes(Map<String, String> archives) {
        Bench.OUT.println('  sizes: ' + archives.collect { name, files ->
            String.format('%s %.1f MB', name, bench.sh("cat $files | wc -c").trim().toLong() / 1e6)
        }.join(', '))
    }

    private static List<Path> binaries() {
        List<Path> files = filesIn('/usr/bin', '/usr/lib').findAll { it.startsWith('/usr/bin') || it.toString() =~ /\.(a|so[.\d]*)$/ }
        files.shuffle(new Random(1))
        files
    }

    private static List<Path> filesIn(String... folders) {
        folders.collectMany { folder ->
            Files.walk(Path.of(folder)).withCloseable { paths ->
                paths.filter { Files.isRegularFile(it, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(it) }.sorted().toList()
            }
        }
    }

    /** Fills the stages a and b evenly, with further copies if the files run out. Returns the words for the result. */
    private String copy(List<Path> files, Closure<Boolean> wantsMore) {
        Map<String, Long> bytes = [a: 0L, b: 0L]
        String half = 'a'
        int count = 0
        for (; wantsMore(count, bytes.a + bytes.b); count++) {
            Path file = files[count % files.size()]
            half = Math.abs(bytes.a - bytes.b) > 5e6 ? bytes.min { it.value }.key : half
            Path place = bench.file("tree/$half/stage/$half/${count.intdiv(files.size())}$file").toPath()
            Files.createDirectories(place.parent)
            bytes[half] += Files.size(Files.copy(file, place))
        }
        String.format('%,d files of %,.0f MB', count, (bytes.a + bytes.b) / 1e6)
    }
}
