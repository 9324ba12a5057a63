package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A gig-goer's first visit, in a real browser. */
class BrowserTest {
  private RemoteWebDriver browser;

  @BeforeEach
  void openTheBrowser() {
    browser = Browser.open(500, 900);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  @AfterEach
  void closeTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void aVisitorSignsUpImportsAndSeesTheirAttendanceCounted(@TempDir Path folder)
      throws IOException {
    Client admin = Client.admin();
    long concert = admin.concert(admin.venue(), "2016-06-06", admin.artist("Lighthouse Keepers"));
    admin.attend(concert, admin.fan("Already There"));
    Path log =
        Files.writeString(
            folder.resolve("gigs.csv"),
            "Date;Band;Venue\n24.03.2019;Imported Act;Pier Rooms\n25.03.2019;Imported Act;Pier Rooms\n");

    browser.get(Site.URL);
    find(By.linkText("Sign up")).click();
    find(By.name("username"))
        .sendKeys("visitor", Keys.TAB, "A Visitor", Keys.TAB, Site.PASSWORD, Keys.ENTER);
    find(By.linkText("Import your history")).click();
    find(By.name("file")).sendKeys(log.toString());
    find(By.cssSelector("#import button")).click();
    find(By.linkText("See your gigography")).click();
    assertThat(find(By.id("past-concerts")).getText()).isEqualTo("2");

    find(By.name("q")).sendKeys("lighthouse", Keys.ENTER);
    find(By.linkText("Lighthouse Keepers")).click();
    assertThat(find(By.id("seen-live")).getText()).isEqualTo("1");
    assertThat(find(By.id("also-saw")).getText()).contains("keenest fans");
    find(By.cssSelector("a[href='/concerts/" + concert + "']")).click();
    assertThat(find(By.id("attendees")).getText()).isEqualTo("1");
    find(By.cssSelector("#attend[value=true]")).click();

    assertThat(find(By.cssSelector("#attend[value=false]")).getText()).contains("You were there");
    assertThat(find(By.id("attendees")).getText()).isEqualTo("2");
    find(By.linkText("Lighthouse Keepers")).click();
    assertThat(find(By.id("seen-live")).getText()).isEqualTo("2");
    // Firefox's driver does not give its log.
    if (browser instanceof ChromeDriver) {
      assertThat(browser.manage().logs().get("browser").getAll())
          .as("script errors and policy violations")
          .isEmpty();
    }
  }

  private WebElement find(By what) {
    return browser.findElement(what);
  }
}
