import com.sun.net.httpserver.HttpExchange
import com.sun.net.httpserver.HttpServer
import java.util.concurrent.ConcurrentHashMap

/** A Maven repository on loopback that refuses what a new Nexus repository or GitHub Packages would, and large files. */
class StrictRepository implements Closeable {
    static final int MOST_BYTES = 500_000
    private static final List<Byte> ZSTD = '28b52ffd'.decodeHex().toList()

    final Set<String> refusals = ConcurrentHashMap.newKeySet()
    private final Map<String, byte[]> files = [:]
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.loopbackAddress, 0), 0)

    StrictRepository() {
        server.createContext('/') { HttpExchange exchange -> exchange.withCloseable { answer(exchange) } }
        server.start()
    }

    String getUrl() {
        "http://127.0.0.1:$server.address.port/"
    }

    private void answer(HttpExchange exchange) {
        String path = exchange.requestURI.path
        if (exchange.requestMethod == 'PUT') {
            byte[] content = exchange.requestBody.readAllBytes()
            String fault = faultOf(path, content)
            fault ? refusals.add(fault) : files.put(path, content)
            exchange.sendResponseHeaders(fault ? 400 : 201, -1)
        } else if (exchange.requestMethod == 'GET' && files[path]) {
            exchange.sendResponseHeaders(200, files[path].length)
            exchange.responseBody.write(files[path])
        } else {
            exchange.sendResponseHeaders(files[path] ? 200 : 404, -1)
        }
    }

    private String faultOf(String path, byte[] content) {
        def (artifact, version, name) = path.tokenize('/').takeRight(3)
        ['has capitals'       : path != path.toLowerCase(),
         'not in Maven layout': !name.startsWith("$artifact-$version"),
         'of another type'    : !name.endsWith('.zst') || content[0..3] != ZSTD,
         'replaces a file'    : files.containsKey(path),
         'too large'          : content.length > MOST_BYTES].find { it.value }?.key
    }

    @Override
    void close() {
        server.stop(0)
    }
}
