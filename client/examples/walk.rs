//! Joins a server, walks, uses a skill, and prints what a game would draw.

use std::time::Duration;

use hitframe_client::{Client, Login, Order, SkillId};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args().nth(1).ok_or("give the server's join address")?.parse()?;
    let mut client = Client::connect(&address, Login { name: "walker".into(), ..Login::default() })?;
    let first_skill = client.catalogue().my_role().skill_ids.first().copied().map(SkillId);

    client.order(Order::walk(0.0))?;
    for frame in 0..180 {
        if let (90, Some(skill)) = (frame, first_skill) {
            client.order(Order::skill(skill))?;
        }
        let picture = client.draw()?;
        client.report_drawn(picture.poses());
        if let (0, Some(me)) = (frame % 15, picture.actor(picture.me)) {
            println!("at {:.2}, {:.2} s into {}", me.pose.pos, me.animation_seconds, me.animation);
        }
        std::thread::sleep(Duration::from_millis(16));
    }
    Ok(())
}
