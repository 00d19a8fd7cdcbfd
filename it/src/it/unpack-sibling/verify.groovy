def build = new Build(this)

assert build.log.contains('Unpacked 1 archive')
assert build.file('user/target/sdk').list().sort() == ['.superbuild-unpacked', 'include']
assert !new File(localRepositoryPath, 'dev/superbuild/it/sibling-sdk/1.0').list().any { it.endsWith('.tar.zst') }
