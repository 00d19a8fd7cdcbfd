def build = new Build(this)
File top = new File(exampleDir as String).parentFile
def block = { String language -> (new File(top, 'README.md').text =~ /(?s)```$language\n(.*?)```/)[0][1] }

// The README's first screen, with stand-ins for the two libraries.
File sdk = build.file('target/sdk')
['third-party/zlib': 'install(TARGETS zlib)', 'third-party/libpng': 'target_link_libraries(libpng zlib)\ninstall(TARGETS libpng)'].each { path, rules ->
    File folder = new File(sdk, path)
    folder.mkdirs()
    new File(folder, 'code.c').text = "int ${folder.name}(void) { return 1; }\n"
    new File(folder, 'CMakeLists.txt').text =
            "cmake_minimum_required(VERSION 3.24)\nproject($folder.name C)\nadd_library($folder.name SHARED code.c)\n$rules\n"
}
new File(sdk, 'pom.xml').text = block('xml')
new File(sdk, 'superbuild.toml').text = block('toml')
String cache = "-Dsuperbuild.cache.dir=${build.file('target/cache')}"
build.maven(sdk, 0, 'verify', cache)
['dist/lib/liblibpng.so', 'artifacts/sdk_lib_generic.tar.zst', 'report.html'].each { assert new File(sdk, "target/superbuild/$it").file }

// The commands, in a clone of the example that has the README's POM. Those left out need a server or other sources.
build.checkOutExample()
File clone = build.file('target/clone')
build.run('git', 'clone', '-q', '.', clone)
new File(clone, 'pom.xml').text = block('xml')
new File(clone, '.git/info/exclude').text = 'downloads\nsdk\n'
build.maven(clone, 0, 'package', '-DskipTests', cache)
build.run('cp', '-r', new File(clone, 'target/superbuild/artifacts'), new File(clone, 'downloads'))

List<String> commands = new File(top, 'docs').listFiles().sort().findAll { it.name != 'performance.md' }*.readLines().flatten()
        .findAll { it.startsWith('    mvn ') && !(it =~ /superbuild\.release=|CTestDevice|:init|ScanBenchmark/) }
        .collect { it.replaceFirst(/ +#.*/, '').replaceFirst(/https:\S+/, build.file('target/remote').toPath().toUri().toString()) }
assert commands.size() >= 10
commands.each { String command ->
    List<String> words = command.tokenize().drop(1).collect { it.replace('-maven-plugin:', "-maven-plugin:$pluginVersion:") }
    if (!command.contains('=ccache') || build.needsProgram('ccache', 'ccache')) {
        build.maven(clone, 0, *words, cache)
    }
}
null
