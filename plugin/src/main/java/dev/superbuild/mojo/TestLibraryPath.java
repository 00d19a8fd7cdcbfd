package dev.superbuild.mojo;

import static java.util.stream.Collectors.joining;

import dev.superbuild.jni.TestJvm;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/**
 * Hands the libraries to Surefire and Failsafe as each is about to start, in their own module and in those that depend
 * on it. No property can do that: a POM's own {@code argLine} overrides the one that they offer.
 */
record TestLibraryPath(ExecutionListener next) implements InvocationHandler {
    private static final String PROPERTY = "superbuild.library.path";
    private static final Set<String> TEST_GOALS =
            Set.of("maven-surefire-plugin:test", "maven-failsafe-plugin:integration-test");

    static void offer(MavenSession session, MavenProject project, String searchPath) {
        project.getProperties().setProperty(PROPERTY, searchPath);
        if (new SessionState(session)
                .shared(AtomicBoolean.class, PROPERTY, AtomicBoolean::new)
                .getAndSet(true)) {
            return;
        }
        MavenExecutionRequest request = session.getRequest();
        ExecutionListener next =
                Objects.requireNonNullElseGet(request.getExecutionListener(), AbstractExecutionListener::new);
        // A proxy, so that events which a later Maven adds are passed on too.
        request.setExecutionListener((ExecutionListener) Proxy.newProxyInstance(
                ExecutionListener.class.getClassLoader(),
                new Class<?>[] {ExecutionListener.class},
                new TestLibraryPath(next)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals("mojoStarted") && arguments[0] instanceof ExecutionEvent event) {
            MojoExecution execution = event.getMojoExecution();
            if (TEST_GOALS.contains(execution.getArtifactId() + ":" + execution.getGoal())) {
                configure(execution, event.getSession(), event.getProject());
            }
        }
        try {
            return method.invoke(next, arguments);
        } catch (InvocationTargetException failure) {
            throw Objects.requireNonNullElse(failure.getCause(), failure);
        }
    }

    private static void configure(MojoExecution execution, MavenSession session, MavenProject project) {
        String searchPath = Stream.concat(
                        Stream.of(project),
                        session.getProjectDependencyGraph().getUpstreamProjects(project, true).stream())
                .map(each -> each.getProperties().getProperty(PROPERTY, ""))
                .filter(path -> !path.isEmpty())
                .collect(joining(File.pathSeparator));
        if (searchPath.isEmpty()) {
            return;
        }
        TestJvm jvm = new TestJvm(searchPath);
        Xpp3Dom configuration = new Xpp3Dom(execution.getConfiguration());
        Xpp3Dom variable = child(child(configuration, "environmentVariables"), TestJvm.variable());
        variable.setValue(jvm.before(
                Objects.toString(variable.getValue(), Objects.toString(System.getenv(TestJvm.variable()), ""))));
        Xpp3Dom argLine = child(configuration, "argLine");
        String written = JavaCompilation.value(argLine);
        String expanded = new MavenProperties(session, project)
                .get("argLine")
                .map(value -> written.replace("${argLine}", value).replace("@{argLine}", value))
                .orElse(written);
        jvm.extend(expanded).ifPresent(argLine::setValue);
        execution.setConfiguration(configuration);
    }

    private static Xpp3Dom child(Xpp3Dom parent, String name) {
        if (parent.getChild(name) == null) {
            parent.addChild(new Xpp3Dom(name));
        }
        return parent.getChild(name);
    }
}
