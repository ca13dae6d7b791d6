from sim.cli import app, launch

if __name__ == "__main__":
    launch(app)
