assert new File(localRepositoryPath, 'org/example/answer').deleteDir()
