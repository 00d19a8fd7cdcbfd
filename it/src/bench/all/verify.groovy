def loader = new GroovyClassLoader(getClass().classLoader)
loader.addClasspath(basedir.path)
loader.loadClass('Bench').runAll(basedir, "$mavenHome/bin/mvn", localRepositoryPath, new File(conformanceDir ?: ''))
