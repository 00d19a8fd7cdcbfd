package dev.superbuild.scaffold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.Toml;

class DependenciesTest extends InitTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zlib   | ''                                                              | find_package(ZLIB REQUIRED)
            libpng | ''                                                              | FIND_PACKAGE (PNG 1.6)
            other  | configure_package_config_file(cmake/FooConfig.cmake.in out)     | find_package(Foo CONFIG)
            Foo    | install(FILES ${PROJECT_NAME}Kit-config.cmake DESTINATION lib)  | find_package(FooKit)
            other  | install(EXPORT FooConfig DESTINATION share)                     | find_package("Foo")
            other  | install(EXPORT all DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Foo) | find_package(Foo)
            other  | configure_file(foo-2.0.pc.in out)                               | pkg_check_modules(F REQUIRED foo-2.0>=2.1)
            other  | add_library(bz2 a.c) install(TARGETS bz2)                       | find_package(BZip2)
            other  | add_library(crc a.c) install(TARGETS crc)                       | check_library_exists(crc sum "" HAVE)
            other  | add_library(crc a.c) install(TARGETS crc)                       | find_library(CRC NAMES libcrc.a)
            other  | add_library(crc a.c) install(TARGETS crc)                       | target_link_libraries(user PRIVATE crc)
            """)
    void aSearchFindsItsProviderWhateverTheFolderIsCalled(String name, String offer, String search) throws IOException {
        lists("provider", name, offer.replace(") ", ")\n"));
        lists("user", "user", search);

        assertThat(proposal()).containsExactly("provider ./provider []", "user ./user [provider]");
    }

    @Test
    void includedModulesCountAndCommentsStringsAndUnusedFunctionsDoNot() throws IOException {
        for (String name : List.of("a", "b", "python")) {
            lists(name, name, "");
        }
        project.write("user/cmake/Needs.cmake", "function(unused)\nfind_package(b)\nendfunction()\nfind_package(a)");
        lists("user", "user", """
                # find_package(b)
                #[[
                find_package(b)
                ]]
                message("find_package(b)")
                find_package(Python)
                list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/cmake")
                include(Needs)
                """);

        assertThat(proposal()).contains("user ./user [a]");
        assertThat(manifest()).contains("package a, at user/cmake/Needs.cmake:4:1");
    }

    @Test
    void filesFromWindowsEditorsAreRead() throws IOException {
        project.write("a/CMakeLists.txt", "\uFEFFproject(a)\r\n").write("b/CMakeLists.txt", "");
        Files.writeString(
                project.root.resolve("b/CMakeLists.txt"), "# \u00a9\r\nproject(b)\r\nfind_package(a)", ISO_8859_1);

        assertThat(proposal()).containsExactly("a ./a []", "b ./b [a]");
    }

    @Test
    void aProjectOfItsOwnBeatsABundledCopy() throws IOException {
        lists(
                "app",
                "app",
                "find_package(fmt)\nif(NOT fmt_FOUND)\nadd_subdirectory(vendor/fmt)\nadd_subdirectory(../fmt f)\nendif()");
        lists("app/vendor/fmt", "fmt", "install(EXPORT fmt-config)");
        lists("fmt", "fmt", "");

        assertThat(proposal()).containsExactly("app ./app [fmt]", "fmt ./fmt []");
    }

    @Test
    void ofTwoProvidersTheNearerIsTakenAndTheOtherNamed() throws IOException {
        lists("new/one", "json", "");
        lists("old/two", "json", "");
        lists("old/user", "user", "find_package(json)");

        assertThat(proposal()).contains("user ./old/user [two]");
        assertThat(manifest()).contains("also offered by one");
    }

    @Test
    void aCycleIsCutAtItsOptionalDependency() throws IOException {
        lists("a", "a", "find_package(c QUIET)");
        lists("b", "b", "find_package(a REQUIRED)");
        lists("c", "c", "find_package(b REQUIRED)");

        assertThat(proposal()).containsExactly("a ./a []", "b ./b [a]", "c ./c [b]");
        assertThat(project.console.warnings)
                .singleElement()
                .asString()
                .startsWith("a/CMakeLists.txt:3:1: \"a\" looks for package c, but \"c\" needs \"a\" first.");
    }

    @Test
    void onlyLibrariesThatTheTreeLacksAreExpectedOfTheSystem() throws IOException {
        lists("zlib", "zlib", "");
        lists("user", "user", "find_package(ZLIB)\nfind_package(Threads)\nfind_package(OpenSSL)\nfind_library(N numa)");

        init(project);

        assertThat(Toml.parse(manifest()).getArray("verify.system_libraries").toList())
                .containsExactly("libcrypto.so*", "libnuma.so*", "libssl.so*");
    }
}
