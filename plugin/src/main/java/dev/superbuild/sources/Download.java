package dev.superbuild.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OwnedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Streams a URL into a file, choosing the proxy anew after each redirect. */
record Download(Proxies proxies, Duration patience) {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int MAX_REDIRECTS = 10;
    private static final long MAX_BYTES = 20_000_000_000L;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    static {
        // Maven gives a proxy its password for HTTPS too. The JDK does only if this is set before its first request.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    void save(Address first, OwnedFolder owner, Path file) throws IOException {
        Address address = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            if (address.origin().isEmpty()) {
                throw new SuperbuildException(
                        "cannot download " + address + ".\n  Give an https, http or file URL, or a path.");
            }
            Optional<Proxies.Server> proxy = address.origin().flatMap(proxies::of);
            Optional<Login> login = address.origin().equals(first.origin()) ? first.login() : Optional.empty();
            try (OutputStream out = owner.create(file)) {
                Optional<String> next = request(open(address, login, proxy), out);
                if (next.isEmpty()) {
                    return;
                }
                address = Address.of(next.get(), file);
            } catch (MalformedURLException | IllegalArgumentException quotesTheQuery) {
                throw new SuperbuildException(
                        address + " is not a valid URL, or redirects to none.\n  Correct \"url\".");
            } catch (IOException e) {
                String through = proxy.map(server -> " through the proxy " + server.host() + ":" + server.port())
                        .orElse("");
                String cause = e.getClass() == IOException.class ? e.getMessage() : e.toString();
                throw new SuperbuildException(
                        "cannot download " + address + through + ": " + cause
                                + ".\n  Check \"url\", the network, and the proxies in settings.xml.",
                        e);
            }
        }
        throw new SuperbuildException(first + " redirects more than " + MAX_REDIRECTS + " times.\n  Correct \"url\".");
    }

    private HttpURLConnection open(Address address, Optional<Login> login, Optional<Proxies.Server> proxy)
            throws IOException {
        URL url = URI.create(address.location().replace(" ", "%20")).toURL();
        HttpURLConnection connection = (HttpURLConnection)
                (proxy.isEmpty()
                        ? url.openConnection()
                        : url.openConnection(new Proxy(
                                Proxy.Type.HTTP,
                                new InetSocketAddress(
                                        proxy.get().host(), proxy.get().port()))));
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) patience.toMillis());
        connection.setReadTimeout((int) patience.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        connection.setAuthenticator(new ProxyLogin(proxy.flatMap(Proxies.Server::login)));
        login.ifPresent(known -> connection.setRequestProperty(
                "Authorization",
                "Basic "
                        + Base64.getEncoder().encodeToString((known.user() + ":" + known.password()).getBytes(UTF_8))));
        return connection;
    }

    /** Returns where the server redirects to, or else writes its answer. */
    @SuppressWarnings("deprecation") // URI refuses the unescaped characters that servers put in Location.
    private static Optional<String> request(HttpURLConnection connection, OutputStream out) throws IOException {
        try {
            int status = connection.getResponseCode();
            String location = connection.getHeaderField("Location");
            if (REDIRECTS.contains(status) && location != null) {
                return Optional.of(new URL(connection.getURL(), location).toString());
            }
            if (status != HttpURLConnection.HTTP_OK) {
                throw new IOException("the answer is HTTP status " + status);
            }
            copy(connection.getInputStream(), connection.getContentLengthLong(), out);
            return Optional.empty();
        } finally {
            connection.disconnect();
        }
    }

    private static void copy(InputStream in, long announced, OutputStream out) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        long total = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            total += count;
            if (Math.max(total, announced) > MAX_BYTES) {
                throw new IOException("it has more than " + MAX_BYTES + " bytes");
            }
            out.write(buffer, 0, count);
        }
        if (total < announced) {
            throw new IOException("the connection ended after " + total + " of " + announced + " bytes");
        }
    }

    /** Answers once. The JDK would try a wrong password twenty times, which locks accounts. */
    private static final class ProxyLogin extends Authenticator {
        private final Optional<Login> login;
        private final AtomicBoolean asked = new AtomicBoolean();

        ProxyLogin(Optional<Login> login) {
            this.login = login;
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return login.filter(known -> getRequestorType() == RequestorType.PROXY && !asked.getAndSet(true))
                    .map(known -> new PasswordAuthentication(
                            known.user(), known.password().toCharArray()))
                    .orElse(null);
        }
    }
}
