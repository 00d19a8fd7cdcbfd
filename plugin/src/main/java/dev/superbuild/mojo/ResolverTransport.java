package dev.superbuild.mojo;

import dev.superbuild.cache.RemoteAddress;
import dev.superbuild.cache.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PeekTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.TransportListener;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.NoTransporterException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.jspecify.annotations.Nullable;

/**
 * Maven's own transports, with the login and the proxy of {@code settings.xml}. Resolving artifacts instead would fill
 * the local repository, remember each miss for a day, and follow a mirror of {@code *}.
 */
final class ResolverTransport implements Transport {
    private final TransporterProvider provider;
    private final RepositorySystemSession session;
    private final RemoteRepository repository;
    private @Nullable Transporter opened;

    @FunctionalInterface
    private interface Task {
        void run(Transporter transporter) throws Exception;
    }

    ResolverTransport(TransporterProvider provider, RepositorySystemSession session, RemoteAddress address) {
        RemoteRepository.Builder builder = new RemoteRepository.Builder(address.id(), "default", address.url());
        builder.setAuthentication(session.getAuthenticationSelector().getAuthentication(builder.build()));
        builder.setProxy(session.getProxySelector().getProxy(builder.build()));
        this.provider = provider;
        this.session = session;
        repository = builder.build();
    }

    @Override
    public boolean get(String path, Path into, Progress progress) throws IOException {
        return found(transporter ->
                transporter.get(new GetTask(URI.create(path)).setDataPath(into).setListener(listener(progress))));
    }

    @Override
    public boolean has(String path) throws IOException {
        return found(transporter -> transporter.peek(new PeekTask(URI.create(path))));
    }

    @Override
    public void put(String path, Path content, Progress progress) throws IOException {
        if (!found(transporter -> transporter.put(
                new PutTask(URI.create(path)).setDataPath(content).setListener(listener(progress))))) {
            throw new IOException("there is no repository at that address");
        }
    }

    private boolean found(Task task) throws IOException {
        Transporter transporter = transporter();
        try {
            task.run(transporter);
            return true;
        } catch (Exception failure) {
            if (transporter.classify(failure) == Transporter.ERROR_NOT_FOUND) {
                return false;
            }
            throw new IOException(
                    Objects.toString(failure.getMessage(), failure.getClass().getSimpleName()), failure);
        }
    }

    /** One for the whole Maven run, since it remembers that the server wants a login. */
    private synchronized Transporter transporter() throws IOException {
        try {
            if (opened == null) {
                opened = provider.newTransporter(session, repository);
            }
            return opened;
        } catch (NoTransporterException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private static TransportListener listener(Progress progress) {
        return new TransportListener() {
            @Override
            public void transportProgressed(ByteBuffer data) throws TransferCancelledException {
                if (!progress.moved(data.remaining())) {
                    throw new TransferCancelledException();
                }
            }
        };
    }
}
