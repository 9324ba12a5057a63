package dev.silovator.servers;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A headless browser that can reach nothing but 127.0.0.1: Chromium if it is on the PATH with its
 * driver, else Firefox. Naming the driver keeps Selenium from downloading one.
 */
public final class Browser {
  private Browser() {}

  public static RemoteWebDriver open(int width, int height) {
    Optional<File> chromium = Programs.onThePath("chromium", "chromium-browser", "google-chrome");
    Optional<File> driver = Programs.onThePath("chromedriver");
    return chromium.isPresent() && driver.isPresent() && !Boolean.getBoolean("firefox")
        ? chromium(chromium.get(), driver.get(), width, height)
        : firefox(width, height);
  }

  private static RemoteWebDriver chromium(File binary, File driver, int width, int height) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(binary)
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=" + width + "," + height);
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }

  private static RemoteWebDriver firefox(int width, int height) {
    File binary = Programs.find("firefox");
    // conda-forge's is a link to a script, and the driver accepts only the program itself.
    File program = new File(binary.getParentFile(), "FirefoxApp/firefox");
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary((program.exists() ? program : binary).toPath())
            .addArguments("-headless", "--width=" + width, "--height=" + height)
            .addPreference("network.dns.disabled", true)
            .addPreference("network.captive-portal-service.enabled", false)
            .addPreference("network.connectivity-service.enabled", false);
    return new FirefoxDriver(
        new GeckoDriverService.Builder()
            .usingDriverExecutable(Programs.find("geckodriver"))
            .build(),
        options);
  }
}
