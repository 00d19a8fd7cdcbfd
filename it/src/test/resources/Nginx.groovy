/** nginx on loopback as a WebDAV server with a password. It fails below /broken, /slow and /readonly as those say. */
class Nginx implements Closeable {
    static final String PASSWORD = 'a-password-for-no-log'

    final File files
    final File accessLog
    private final int port = freePort()
    private final Process process

    Nginx(File home) {
        files = new File(home, 'files')
        files.mkdirs()
        accessLog = new File(home, 'access.log')
        new File(home, 'passwords').text = "builder:{PLAIN}$PASSWORD\n"
        new File(home, 'nginx.conf').text = """
            daemon off; master_process off; pid nginx.pid; user ${System.getProperty('user.name')};
            events {}
            http {
              access_log access.log;
              ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].collect { "${it}_temp_path temp;" }.join(' ')}
              server {
                listen 127.0.0.1:$port;
                root files;
                auth_basic cache; auth_basic_user_file passwords;
                dav_methods PUT MKCOL; create_full_put_path on; client_max_body_size 0;
                location /readonly { dav_methods off; }
                location /broken { return 500; }
                location /slow/ { alias files/cache/; limit_rate 1k; }
              }
            }"""
        process = new ProcessBuilder(program(), '-p', "$home/" as String, '-c', 'nginx.conf', '-e', 'error.log').start()
        Build.await('nginx listens') {
            assert process.alive: process.errorStream.text
            new File(home, 'nginx.pid').exists()
        }
    }

    /** Debian puts it where only root's PATH leads. */
    static String program() {
        (System.getenv('PATH').tokenize(File.pathSeparator) + '/usr/sbin').collect { new File(it, 'nginx') }.find { it.canExecute() }
    }

    static int freePort() {
        new ServerSocket(0, 1, InetAddress.loopbackAddress).withCloseable { it.localPort }
    }

    String url(String path) {
        "http://127.0.0.1:$port/$path"
    }

    /** Writes a settings.xml that knows the password under the id "team", and a wrong one under "stranger". */
    static File settings(File file) {
        file.parentFile.mkdirs()
        file.text = '<settings><servers>' + [team: PASSWORD, stranger: "$PASSWORD-wrong"].collect { id, password ->
            "<server><id>$id</id><username>builder</username><password>$password</password></server>"
        }.join() + '</servers></settings>'
        file
    }

    /** Fails if the text, or any file below the folder, holds the password as it is typed or as it is sent. */
    static void checkNoPassword(String text, File folder) {
        List<String> forms = [PASSWORD, "builder:$PASSWORD".bytes.encodeBase64().toString().take(32)]
        assert !forms.any { text.contains(it) }
        folder.eachFileRecurse(groovy.io.FileType.FILES) { file -> assert !forms.any { file.getText('ISO-8859-1').contains(it) } }
    }

    @Override
    void close() {
        process.destroy()
        process.waitFor()
    }
}
